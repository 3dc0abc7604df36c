import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.context import KINDS, Context
from ml.language.notes import Proofreader
from ml.screening import Screener, copied_stretches
from tests.essays import CONTEXT, ESSAYS, STRONG, TASK
from tests.models.gaming import NONSENSE, OFF_TOPIC, RESTATES


@pytest.fixture(scope="module")
def flags():
    proofreader = Proofreader()
    screener = Screener(proofreader.is_word, proofreader.rarity)

    def find(text, context=CONTEXT):
        return {flag.name: flag.evidence for flag in screener.flags(text, context, copied_stretches(text, context))}

    return find


def test_honest_essays_are_not_flagged(flags):
    assert [found for text in [*ESSAYS, RESTATES] if (found := flags(text))] == []


def test_nonsense_is_flagged_with_some_of_its_words(flags):
    assert list(flags(NONSENSE)) == list(flags(NONSENSE, Context())) == ["nonsense"]
    assert flags(NONSENSE)["nonsense"].split("“")[1].split("”")[0] in NONSENSE


def test_rare_words_of_the_passage_are_not_nonsense(flags):
    assert flags(NONSENSE, Context(TASK, " ".join(sorted(NONSENSE.split())))) == {}


def test_shuffled_words_are_flagged(flags):
    for text in ESSAYS:
        words = text.split()
        assert "no order" in flags(" ".join(random.Random(0).sample(words, len(words))))["nonsense"]


def test_another_topic_is_flagged_with_both_sets_of_words(flags):
    assert list(found := flags(OFF_TOPIC)) == ["off-topic"]
    assert "“turtles”" in found["off-topic"]
    assert "“tidy”" in found["off-topic"]


def test_a_passage_says_what_a_bare_task_is_about(flags):
    context = Context("Summarize the article.", OFF_TOPIC, "summary")
    summary = (
        "Baby sea turtles head for the brightest thing they see, so lamps near the shore lead them away from the water "
        "and many die. The writer wants seaside towns to use dimmer bulbs, which are cheap and do not upset visitors."
    )
    assert flags(summary, context) == {}
    assert list(flags(RESTATES, context)) == ["off-topic"]


@pytest.mark.parametrize(
    "context",
    [
        Context(),
        Context("Should students wear uniforms?"),
        Context(TASK, kind="narrative"),
        Context("Explain the themes, symbols, plot and characters of chapter nine.", kind="source-response"),
        Context("Write a persuasive speech for the school assembly on a topic of your choice. Use rhetorical devices."),
        Context("Choose a problem that matters to you, propose a solution and persuade the committee to fund it."),
    ],
    ids=["no task", "short task", "story", "passage not given", "free choice", "open task"],
)
def test_nothing_is_off_topic_when_the_topic_is_not_known(flags, context):
    assert flags(OFF_TOPIC, context) == {}


def test_a_short_answer_about_a_text_is_not_very_short(flags):
    answer = " ".join(STRONG.split()[:30])
    assert list(flags(answer, Context())) == ["very-short"]
    assert flags(answer, Context(kind="source-response")) == {}


PIECES = st.lists(st.sampled_from(["the " * 45, "zzxq", "x" * 150, "İß", "🌳", "\x00", "\n", "turtle", TASK])).map(
    " ".join
)


@pytest.mark.filterwarnings("error")
@given(PIECES, PIECES, PIECES, st.sampled_from(KINDS))
def test_any_text_can_be_screened(flags, text, task, passage, kind):
    assert all(evidence.endswith(".") for evidence in flags(f"A {text}", Context(task, passage, kind)).values())
