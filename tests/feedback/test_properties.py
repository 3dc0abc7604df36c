import re

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.analysis import Note, Span
from ml.context import KINDS, Context
from ml.feedback.aims import FOCUSES, Aims
from ml.feedback.compose import compose, steps_needed
from ml.labels import ELEMENTS
from tests.feedback.essays import filler, plain_analysis
from tests.feedback.test_wording import NEVER

PIECES = [
    *["Trees", "because", "I think", "for example", "Then we ran.", "Why?", "felt", "café 🌳", "{word}", "42"],
    *[".", '"', "\n\n", "\r\n", "\xa0", 'He wrote, "one oak cools a whole yard."\n', "on " * 55, filler(13)],
]
quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@st.composite
def stretches(draw, text):
    """Sorted and apart, but cut anywhere, even inside a word."""
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=12)))
    return list(zip(cuts[::2], cuts[1::2], strict=False))


@st.composite
def cases(draw):
    text = " ".join(draw(st.lists(st.sampled_from(PIECES), max_size=14)))
    spans = [
        Span(*at, draw(st.sampled_from(ELEMENTS)), draw(st.floats(0.25, 0.95)), draw(st.floats(-1, 1)))
        for at in draw(stretches(text))
    ]
    notes = [Note(*at, "grammar", "rule", "Look again.", None) for at in draw(stretches(text))]
    copied = draw(st.just([]) | stretches(text))
    analysis = plain_analysis(text, spans=spans, notes=notes, copied=copied, quality=draw(st.floats(0, 7)))
    return text, analysis, Context(kind=draw(st.sampled_from(KINDS))), draw(st.integers(4, 12))


def all_advice(feedback):
    return [advice for advice in (feedback.strength, *feedback.steps) if advice]


@quick
@given(cases())
def test_quotations_are_short_stretches_of_the_essay(case):
    text = case[0]
    for advice in all_advice(compose(*case)):
        if (advice.start, advice.end) != (None, None):
            assert 0 <= advice.start < advice.end <= len(text)
            quote = text[advice.start : advice.end]
            assert quote == quote.strip()
            assert len(quote.split()) <= 30


@quick
@given(cases())
def test_nothing_is_said_that_must_never_be_or_that_does_not_suit_the_kind(case):
    for advice in all_advice(compose(*case)):
        assert not NEVER.search(advice.text)
        if case[2].kind != "argument":
            assert not re.search("opinion|other side|disagree", advice.text)


@quick
@given(cases())
def test_copied_text_is_never_praised(case):
    if praised := compose(*case).strength:
        assert all(end <= praised.start or praised.end <= start for start, end in case[1].copied)


@quick
@given(cases())
def test_any_words_of_ones_own_get_a_strength_and_one_to_three_steps(case):
    text, analysis, *_ = case
    feedback = compose(*case)
    if re.search("[a-z]", text):
        assert 1 <= len(feedback.steps) <= 3
        assert feedback.strength or analysis.copied or '"' in text


@quick
@given(cases(), st.sets(st.sampled_from(ELEMENTS)), st.sampled_from(["", *FOCUSES]))
def test_any_aims_give_one_to_three_steps_and_the_focus_leads(case, required, focus):
    aims = Aims(tuple(required), focus)
    steps, needs = compose(*case, aims).steps, steps_needed(*case[:3], aims)
    assert 1 <= len(steps) <= 3 or not re.search("[a-z]", case[0])
    assert all(step.start is None or step.start < step.end <= len(case[0]) for step in steps)
    assert set(needs) <= set(FOCUSES)
    assert focus not in needs[1:]
