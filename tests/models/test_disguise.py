"""No name moves a mark. The essay is model-written."""

import pytest

from ml.context import Context
from ml.names import STAND_IN
from tests.essays import CONTEXT, MIDDLING

STORY = """{0} spilled juice in our room last week. My friend {0} {1} had to wait for the janitor, and {0}'s shoes \
stuck to the floor. If we had a mop, Mr. {1} could of gone on teaching.

Sincerely,
{0} {1}"""
NAMES = [("Jamal", "Washington"), ("Xiaoming", "Nguyen"), ("Oluwaseun", "O'Brien"), ("José", "Smith"), ("Rose", "Lee")]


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
    ],
    ids=["openers", "a name that is a word", "stray capitals", "the passage's names"],
)
def test_only_names_are_disguised(analyser, text, disguised):
    context = Context(passage="Luke took the horses to Venice.")
    assert analyser.observer.names.disguise(text, context).text == disguised.replace("*", STAND_IN)
