import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.spellings import RESPELT
from ml.variety import notes_for


def changes(text, variety, given=""):
    return [(text[note.start : note.end], note.fix) for note in notes_for(text, [], variety, given)]


def test_words_spelt_the_other_way_get_a_note():
    text = "Color matters. My neighbor’s favourite theatre realised it."  # noqa: RUF001
    assert changes(text, "british") == [("Color", "Colour"), ("neighbor", "neighbour")]
    assert changes(text, "us") == [("favourite", "favorite"), ("realised", "realized")]
    assert changes(text, "") == []


@pytest.mark.parametrize(
    ("text", "variety"),
    [
        ("We saw Pearl Harbor. Labor Day came. Gray said so.", "british"),
        ("She wrote, “the color of honor” on it.", "british"),
        ("See www.color.com/gray or color_chart.", "british"),
        ("We realize the program can check a tire, a meter and our practice.", "british"),
        ("The analyses surprise us, and we advertise the exercise.", "us"),
    ],
)
def test_names_quotations_links_and_words_of_both_varieties_are_left_alone(text, variety):
    assert changes(text, variety) == []


def test_a_student_may_follow_the_task():
    assert changes("The color and the flavor.", "british", "Color in art") == [("flavor", "flavour")]


def test_a_fix_is_respelt_with_its_message():
    note = Note(0, 4, "spelling", "spelling", 'Did you mean "Color"?', "Color")
    assert notes_for("Colr it.", [note], "british") == [
        Note(0, 4, *["spelling"] * 2, 'Did you mean "Colour"?', "Colour")
    ]
    assert notes_for("Colr it.", [note], "us") == notes_for("Colr it.", [note], "") == [note]


def test_a_british_form_that_the_dictionaries_lack_is_no_error_in_britain():
    note = Note(3, 12, "spelling", "spelling", "Check.", "memorizes")
    assert notes_for("He memorises.", [note], "british") == []
    assert notes_for("He memorises.", [note], "us") == [note]


def test_every_us_form_is_in_the_dictionaries_and_no_fix_needs_fixing():
    dictionary = Dictionary()
    assert [word for word in [*RESPELT["us"].values(), *RESPELT["british"]] if word not in dictionary] == []
    assert sum(word in dictionary for word in RESPELT["us"]) > 0.9 * len(RESPELT["us"])
    assert all(spellings.keys().isdisjoint(spellings.values()) for spellings in RESPELT.values())


@given(
    st.lists(st.sampled_from(["color", "Centre", "İ", '"', ".", "\n", "🌳", "the"])).map(" ".join),
    st.lists(st.integers(0, 30)),
    st.sampled_from(["us", "british"]),
)
def test_notes_are_in_order_and_apart_and_new_ones_lie_on_their_words(text, starts, variety):
    notes = notes_for(text, [Note(start, start + 3, "grammar", "rule", "Look.", None) for start in starts], variety)
    assert all(one.end <= other.start for one, other in pairwise(notes))
    assert all(text[n.start : n.end] in ("color", "Centre") for n in notes if n.rule == "variety")


def test_what_the_web_process_imports_is_light():
    heavy = {"spacy", "thinc", "torch", "wordfreq", "tokenizers"}
    code = f"import sys, ml.variety, ml.overlap, ml.feedback.compose; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
