import json
import random
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.analysis import Note
from ml.context import Context
from ml.language import spelling

PASSAGES = Path(__file__).parents[3] / "shared" / "corpora" / "commonlit.prompts.json"
ISLAND = Context(task="Should Zarnovia protect the quillfrog?", passage="The quillfrog lives in the wetlands.")

# Text, rule, what is marked, fix.
ERRORS = [
    ("I stayed home becuase it rained.", "spelling", "becuase", "because"),
    ("Becuase it rained, we left.", "spelling", "Becuase", "Because"),
    ("We shoulnt go.", "spelling", "shoulnt", "shouldn't"),
    ("We read two storys.", "spelling", "storys", "stories"),
    ("We saw a xqzvtk there.", "spelling", "xqzvtk", None),
    ("We learned alot today.", "two-words", "alot", "a lot"),
    ("I did it by my self.", "one-word", "my self", "myself"),
    ("She walk to school every day.", "agreement", "walk", "walks"),
    ("I think he try his best.", "agreement", "try", "tries"),
    ("We stopped because he need a rest.", "agreement", "need", None),
    ("My dad have a truck.", "agreement", "have", "has"),
    ("They was late again.", "agreement", "was", "were"),
    ("He don't like rain.", "agreement", "don't", "doesn't"),
    ("Many teachers believes in homework.", "agreement", "believes", "believe"),
    ("There is many ways to win.", "agreement", "is", "are"),
    ("The price of these tickets are too high.", "agreement", "are", None),
    ("Every player need a helmet.", "agreement", "need", "needs"),
    ("I like teachers who listens to us.", "agreement", "listens", "listen"),
    ("Sometimes they uses my desk.", "agreement", "uses", "use"),
    ("This show that bees matter.", "agreement", "show", "shows"),
    ("There are a problem with the plan.", "agreement", "are", "is"),
    ("There is three gates in the wall.", "agreement", "is", "are"),
    ("Rain could easily ruins the fair.", "verb-form", "ruins", "ruin"),
    ("Farmers sell there apples in town.", "their-there", "there", "their"),
    ("I know their waiting for us.", "their-there", "their", "they're"),
    ("We left our bags over their.", "their-there", "their", "there"),
    ("Call me when your ready.", "your-youre", "your", "you're"),
    ("Please bring you're ticket.", "your-youre", "you're", "your"),
    ("We stay inside when its very cold.", "its-its", "its", "it's"),
    ("The tree lost it's leaves.", "its-its", "it's", "its"),
    ("We sold more cakes then the other class.", "then-than", "then", "than"),
    ("If it snows, than we stay home.", "then-than", "than", "then"),
    ("We walked too the river.", "to-too", "too", "to"),
    ("The trip took to long.", "to-too", "to", "too"),
    ("I got a letter form my aunt.", "wrong-word", "form", "from"),
    ("Our garden garden needs water.", "doubled-word", "garden garden", "garden"),
    ("Reading can helps you.", "verb-form", "helps", "help"),
    ("We didn't went there.", "verb-form", "went", "go"),
    ("She teached us to swim.", "irregular-form", "teached", "taught"),
    ("We need more informations.", "uncountable", "informations", "information"),
    ("There are many reason for this.", "plural", "reason", "reasons"),
    ("I ate a apple.", "a-an", "a", "an"),
    ("A hour passed.", "a-an", "A", "An"),
    ("It is an useful tool.", "a-an", "an", "a"),
    ("Then i left.", "capital-i", "i", "I"),
    ("Now i'm ready.", "capital-i", "i", "I"),
    ("We went to Paris. then we left.", "capital", "then", "Then"),
    ("We dont agree.", "apostrophe", "dont", "don't"),
    ("Now im ready.", "apostrophe", "im", "I'm"),
    ("We painted the childrens room.", "apostrophe", "childrens", "children's"),
    ("Their are two doors.", "their-there", "Their", "There"),
    ("They bring there own lunch.", "their-there", "there", "their"),
    ("I think your a good friend.", "your-youre", "your", "you're"),
    ("Its a long way.", "its-its", "Its", "It's"),
    ("The cat has it's own bed.", "its-its", "it's", "its"),
    ("Bikes are cheaper then cars.", "then-than", "then", "than"),
    ("The box is to big for me.", "to-too", "to", "too"),
    ("We could of won.", "could-of", "of", "have"),
    ("You might loose your keys.", "wrong-word", "loose", "lose"),
    ("We went to the the park.", "doubled-word", "the the", "the"),
    ("This way is more easier.", "double-comparative", "more easier", "easier"),
    ("We left early.Then it rained.", "space", ".", ". "),
    ("We ate rice,beans and corn.", "space", ",", ", "),
]
SOUND = [
    "My favourite colour is grey, and my neighbor's favorite color is gray.",
    "We realise that they organize the programme at the centre.",
    "Oluwaseun and Marisol met Kwabena in Tlaxcala.",
    "Dear TEACHER_NAME, Generic_Name told @PERSON1 about www.exampel.org today.",
    'The sign said "we dont sell ise creem" in red.',
    "An hour at a university is a one-time honor for an heir.",
    "Plan A is fine, and an A in math is better.",
    "Does she walk to school? Let it go. We ask that he come early.",
    "He and she walk home. She put it there. If I were you, I would go.",
    "What matters to you is the price. World War I is over.",
    "She had had enough, and she knew that that was all.",
    "We sell pens, paper, etc. at the U.S. store at 9 a.m. on Mondays.",
    "There is a dog over there. Their dog wags its tail.",
    "If it is cheaper, then we buy it. It could of course rain.",
    "This matters to many people. We need more better-paid jobs.",
    "Five dollars is enough. The news is good.",
    "The students' books cost $1,000 in the 1990s, didn't they?",
    "We had crème brûlée at a café, and said 你好.",
    "Giving children choices is fair. The team are ready. A number of parents were late.",
    "We watched the ship leave. If the road were dry, we would ride. He helps my friends, which is kind.",
    "My aunt and my uncle live here. One of the boxes is empty. A lot of work is left.",
    "Their after-school club is fun. Your singing was lovely. It's time to go, and they're friends.",
    "Is there time for lunch? We went there last year. I have nobody to talk to. We too have a dog.",
    "If it is cheaper then we buy it. The path leads to many farms. Fill in the form from the office.",
    "I gave her her coat. It was very very cold in Walla Walla. What it is is a mystery.",
    "I guess it's time. Their so-called friends left. Add more water then stir. We are back to normal.",
    "Somebody help me! Will likes soccer. Free will matters.",
    "Dogs are known for their loyalty, and their keen sense of smell. We put seeds in the soil which are tiny.",
    "",
    " \n ",
]


@pytest.fixture(scope="module")
def read(nlp, proofreader):
    def read(text, context=ISLAND):
        return [(note.rule, text[note.start : note.end], note.fix) for note in proofreader.notes(nlp(text), context)]

    return read


@pytest.mark.parametrize(("text", "rule", "marked", "fix"), ERRORS)
def test_an_error_is_noted_with_either_apostrophe(read, text, rule, marked, fix):
    assert read(text) == [(rule, marked, fix)]
    assert read(text.replace("'", "\u2019")) == [(rule, marked.replace("'", "\u2019"), fix)]


@pytest.mark.parametrize("text", SOUND)
def test_sound_writing_gets_no_note(read, text):
    assert read(text) == []
    assert read(text.replace("'", "\u2019")) == []


def test_a_note_in_full_counts_code_points(nlp, proofreader):
    notes = proofreader.notes(nlp("I love it \U0001f600.\n\nShe walk to school every day."), Context())
    assert notes == [Note(18, 22, "grammar", "agreement", 'Write "walks" after "She".', "walks")]


def test_words_of_the_task_are_accepted(read):
    text = "The quillfrog is Zarnovia's pride."
    assert read(text) == []
    assert read(text, Context()) == [("spelling", "quillfrog", None)]


def test_near_misses_of_the_task_are_noted_even_in_names_and_quotations(read):
    assert read('People in Zarnovya say "the quilfrog lives here".') == [
        ("spelling", "Zarnovya", "Zarnovia"),
        ("spelling", "quilfrog", "quillfrog"),
    ]


@pytest.mark.parametrize("name", ["Amina", "Mateo", "Thandiwe", "Yared", "Jamal", "Nguyen", "Siobhan", "Wanjiru"])
def test_no_name_is_a_misspelling(read, name):
    assert read(f"{name} came early. We thanked {name}'s mother.") == []
    assert read(f"{name} is my friend.") == []


def test_a_stray_quotation_mark_hides_nothing(read):
    assert read('He said "hello.\nWe dont mind. She said "yes".') == [("apostrophe", "dont", "don't")]


def test_nonsense_costs_a_bounded_number_of_searches(read, monkeypatch):
    searched = []
    monkeypatch.setattr(spelling, "suggest", lambda word, *_: searched.append(word))
    letters = random.Random(0)
    words = ["x" * 5000, *("".join(letters.choices(ascii_lowercase, k=9)) for _ in range(400))]
    assert read(" ".join(words)) == [("spelling", word, None) for word in words]
    assert len(searched) <= spelling.MOST_SEARCHES
    assert words[0] not in searched


def test_is_word(proofreader):
    assert all(map(proofreader.is_word, ["a", "i", "colour", "color", "don't", "don\u2019t", "dog's", "selfie"]))
    assert not any(map(proofreader.is_word, ["", "becuase", "porque", "xqzvtk", "'s"]))


def test_rarity(proofreader):
    assert proofreader.rarity("the") > 7 > proofreader.rarity("school") > 5 > proofreader.rarity("ephemeral") > 2
    assert proofreader.rarity("becuase") == proofreader.rarity("xqzvtk") == 0


PIECES = sorted({word for text in SOUND + [error[0] for error in ERRORS] for word in text.split()} | {"\n", "{fix}"})


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=30).map(" ".join))
def test_notes_are_ordered_apart_and_repeatable(nlp, proofreader, text):
    notes = proofreader.notes(nlp(text), ISLAND)
    assert all(0 <= note.start < note.end <= len(text) and note.fix != text[note.start : note.end] for note in notes)
    assert all(first.end <= second.start for first, second in pairwise(notes))
    assert notes == proofreader.notes(nlp(text), ISLAND)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from([error[0] for error in ERRORS if error[3]]))
def test_taking_the_fix_leaves_nothing_to_note(nlp, proofreader, read, text):
    (note,) = proofreader.notes(nlp(text), Context())
    assert read(text[: note.start] + note.fix + text[note.end :]) == []


@pytest.mark.skipif(not PASSAGES.exists(), reason="needs the CommonLit passages")
def test_edited_prose_gets_at_most_two_notes_in_a_thousand_words(read):
    passages = [prompt["source_text"] for prompt in json.loads(PASSAGES.read_text("utf-8")).values()]
    notes = [note for passage in passages for note in read(passage, Context())]
    assert len(notes) <= 2 * len(" ".join(passages).split()) / 1000
