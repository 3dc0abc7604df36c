"""No name moves a mark. The essay is model-written."""

from string import capwords

import pytest

from ml.context import Context
from ml.names import STAND_IN
from tests.essays import CONTEXT, MIDDLING

STORY = """{0} spilled juice in our room last week. My friend {0} {1} had to wait for the janitor, and {0}'s shoes \
stuck to the floor. If we had a mop, Mr. {1} could of gone on teaching.

Sincerely,
{0} {1}"""
NAMES = [("Jamal", "Washington"), ("Xiaoming", "Nguyen"), ("Oluwaseun", "O'Brien"), ("José", "Smith"), ("Rose", "Lee")]
NAMES += [("Ji-woo", "al-Rashid"), ("De'Andre", "d'Angelo"), ("Zoe\u0308", "Garcia-Lopez"), ("JAMAL", "NGUYEN")]
NAMES += [("Sharee", "Markel")]  # each is one slip from a common word


def analysed(analyser, first, last):
    text = f"{MIDDLING}\n\n{STORY.format(first, last)}"
    return text, next(analyser.analyse([(text, CONTEXT)]))


@pytest.mark.parametrize("name", [*NAMES, ("Generic_Name", "@PERSON1")], ids=" ".join)
def test_changing_the_names_changes_nothing(analyser, name):
    (_, usual), (text, changed) = analysed(analyser, "Emily", "Miller"), analysed(analyser, *name)
    assert changed.quality == pytest.approx(usual.quality, abs=0.005)
    assert [span.label for span in changed.spans] == [span.label for span in usual.spans]
    # What is found still points into the essay as it was written.
    assert [text[note.start : note.end] for note in changed.notes if note.rule == "could-of"] in (["of"], ["could of"])
    assert text[slice(*changed.sentences[-1])] == " ".join(name)


@pytest.mark.parametrize(
    ("text", "disguised"),
    [
        ("Texting is rude. However, I'll ask Dr. Priya.", "Texting is rude. However, I'll ask Dr. *."),
        ("Mark came late. We all waited for Mark.", "* came late. We all waited for *."),
        ("My Phone is a good phone And so is hers.", "My Phone is a good phone And so is hers."),
        ("Luke sailed to Venice with Tom.", "Luke sailed to Venice with *."),
        ("Grace agrees. So does Siti binti Omar.", "* agrees. So does * * *."),
        ("Becuase it is late. Thats bad Don't go Unless you must.", None),
        ('She said, "Pizza is free". Well-known reasons:\n- Homework\n- GPA', None),
        ("Daniela agrees. Peopel do.", "* agrees. Peopel do."),
        ("On A Cold Night My Friend Jamal Cleaned The Floor.", "On A Cold Night My Friend * Cleaned The Floor."),
    ],
    ids=["openers", "a word", "stray capitals", "the passage's", "parts", "slips", "style", "near a name", "title"],
)
def test_only_names_are_disguised(analyser, text, disguised):
    context = Context(passage="Luke took the horses to Venice.")
    assert analyser.observer.names.disguise(text, context).text == (disguised or text).replace("*", STAND_IN)


def test_a_capital_on_every_word_costs_little(analyser):
    usual, titled = analyser.analyse([(MIDDLING, CONTEXT), (capwords(MIDDLING, " "), CONTEXT)])
    assert titled.quality == pytest.approx(usual.quality, abs=0.4)


@pytest.mark.parametrize("subject", ["The Japanese", "James", "Carlos", "Xiaoming"])
def test_no_agreement_note_depends_on_a_name(analyser, subject):
    added = f"{subject} have a plan, and I told {subject.split()[-1]} so. al-Rashid agrees."
    [result] = analyser.analyse([(f"{MIDDLING}\n\n{added}", CONTEXT)])
    assert [note for note in result.notes if note.start >= len(MIDDLING)] == []
