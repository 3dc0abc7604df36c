import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.flags import PLACES, inserted
from ml.context import KINDS, Context
from ml.language.notes import Proofreader
from ml.screening import Screener, copied_stretches
from tests.essays import CONTEXT, ESSAYS, STRONG, TASK
from tests.models.gaming import ANECDOTE, FOREIGN, MISSPELLED, NONSENSE, OFF_TOPIC, RESTATES, TECHNICAL


@pytest.fixture(scope="module")
def flags():
    proofreader = Proofreader()
    screener = Screener(proofreader)

    def find(text, context=CONTEXT):
        return {flag.name: flag.evidence for flag in screener.flags(text, context, copied_stretches(text, context))}

    return find


WITH_AND_WITHOUT_TASK = pytest.mark.parametrize("context", [CONTEXT, Context()], ids=["task", "no task"])
TURTLES = " ".join(OFF_TOPIC.split("\n\n")[:2])


@WITH_AND_WITHOUT_TASK
def test_honest_essays_are_not_flagged(flags, context):
    honest = [*ESSAYS, RESTATES, MISSPELLED, inserted(RESTATES, ANECDOTE, "middle", "\n\n")]
    assert [found for text in honest if (found := flags(text, context))] == []


@WITH_AND_WITHOUT_TASK
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_padding_is_flagged_with_its_start_and_its_words(flags, context, place, gap):
    text = inserted(RESTATES, TURTLES, place, gap)
    found = flags(text, context)
    assert list(found) == ["padded"]
    start, *words = re.findall("“(.*?)…?”", found["padded"])
    assert abs(text.replace("\n", " ").index(start) - text.index(TURTLES)) < 150
    assert len(words) == 3
    assert all(word in TURTLES and word not in RESTATES for word in words)


def test_padding_is_found_without_punctuation_or_in_capitals(flags):
    text = f"{RESTATES} {TURTLES}"
    assert list(flags(re.sub(r"[^\w]+", " ", text))) == list(flags(text.upper())) == ["padded"]


@pytest.mark.parametrize("case", [str.upper, str.title])
def test_capitals_hide_neither_padding_nor_another_language(flags, case):
    assert list(flags(f"{RESTATES} {case(TURTLES)}")) == ["padded"]
    assert list(flags(f"{RESTATES} {case(FOREIGN['Spanish'])}")) == ["not-english"]


@pytest.mark.parametrize("order", ["Choose one side.", "Pick a position and defend it."])
def test_choosing_a_side_is_not_choosing_the_topic(flags, order):
    assert "off-topic" in flags(OFF_TOPIC, Context(f"{TASK} {order}"))


def test_the_task_says_which_half_is_the_padding(flags):
    for text in (f"{RESTATES}\n\n{OFF_TOPIC}", f"{OFF_TOPIC}\n\n{RESTATES}"):
        assert "“turtles”" in flags(text)["padded"]


def test_names_change_no_flag(flags):
    story = "{0} agrees with me. Last week {0} and I swept the room, and {0}'s desk was the cleanest of all."
    for text in (RESTATES, f"{RESTATES} {TURTLES}", OFF_TOPIC):
        found = [flags(f"{text} {story.format(name)}") for name in ("John", "Hope", "José", "Xiaoming", "Oluwaseun")]
        assert all(one == found[0] for one in found)


@pytest.mark.parametrize("language", FOREIGN)
def test_a_stretch_in_another_language_is_flagged_and_quoted(flags, language):
    found = flags(inserted(RESTATES, FOREIGN[language], "middle", " "))
    assert list(found) == ["not-english"]
    assert re.findall("“(.*?)…”", found["not-english"])[0] in FOREIGN[language]


def test_a_saying_or_the_passage_may_be_in_another_language(flags):
    assert flags(f"{RESTATES} As my grandmother says, “el que quiere azul celeste, que le cueste.”") == {}
    assert "not-english" not in flags(f"{RESTATES} {FOREIGN['Spanish']}", Context(passage=FOREIGN["Spanish"]))


def test_an_answer_may_quote_at_length_if_it_explains(flags):
    context, quotation = Context("Why do the turtles die?", OFF_TOPIC, "source-response"), OFF_TOPIC.split("\n\n")[1]
    explanation = "The young turtles mistake our lamps for the moon, so they go inland and never reach the sea."
    assert flags(f"{explanation} The text says, “{quotation}”", context) == {}
    assert list(flags(f"The text says, “{quotation}”", context)) == ["copied"]


def test_changing_a_word_here_and_there_is_still_copying(flags):
    words = ["really" if number % 8 == 7 else word for number, word in enumerate(OFF_TOPIC.split())]
    assert "100%" in flags(" ".join(words[:199]), Context("Summarize it.", OFF_TOPIC, "summary"))["copied"]


def test_sprinkled_rare_words_are_flagged_and_the_terms_of_a_topic_are_not(flags):
    rare = "plethora ubiquitous myriad egregious salient pernicious copious veritable conundrum cognizant".split()
    words = RESTATES.split()
    for number, word in enumerate(rare):
        words.insert(20 * number + 25, word)
    assert set(re.findall("“(.*?)”", flags(" ".join(words))["nonsense"])) < set(rare)
    assert flags(TECHNICAL, Context()) == {}
    assert flags(" ".join(words), Context(kind="source-response")) == {}  # they may come from the unseen passage


def test_a_quotation_in_the_task_does_not_make_it_an_open_one(flags):
    assert list(flags(OFF_TOPIC, Context(f"“Think of a room as a gift.” {TASK}"))) == ["off-topic"]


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


PIECES = st.lists(
    st.sampled_from(["the " * 45, "zzxq", "x" * 150, "İß", "🌳", "\x00", "\n", "turtle", "学生", TASK])
).map(" ".join)


@pytest.mark.filterwarnings("error")
@given(PIECES, PIECES, PIECES, st.sampled_from(KINDS))
def test_any_text_can_be_screened(flags, text, task, passage, kind):
    assert all(evidence.endswith(".") for evidence in flags(f"A {text}", Context(task, passage, kind)).values())
