"""The standard's behaviour, on made-up profiles whose true marks are known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.analysis import TRAITS
from ml.evaluation.metrics import qwk
from ml.labels import SCORER_HEADS
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import OVERALL, Marked, learn_standard, spanning
from ml.standard.suggestion import Suggestion

PERCENT = Scale(0, 100)
scales = (
    st.builds(
        lambda low, steps, step: Scale(low, low + steps * step, step),
        st.integers(-5, 50),
        st.integers(1, 100),
        st.sampled_from([0.1, 0.25, 0.5, 1, 5]),
    )
    | st.sets(st.integers(0, 100), min_size=2, max_size=7).map(Scale.of_levels)
    | st.just(Scale())
)


def essay(merit, spelling=0.0, text=""):
    """`merit` is in points above the typical essay, on every measure at once."""
    parts = {"Development": 0.6 * merit, "Evidence": 0.4 * merit, "Spelling and grammar": 0.2 * spelling}
    features = dict.fromkeys(SCORER_HEADS, merit / 2) | {"log_distinct_words": 5 + merit / 2}
    features["conventions"] = features["grammar"] = spelling / 2
    return Profile(text, 3.3, parts, dict.fromkeys(TRAITS, 3.3 + merit), 0.9, features, "essay")


def learn(scale, marks, **how):
    merits = np.linspace(-1.3, 1.3, len(marks)) if marks[1:] else [0]
    return learn_standard(scale, marked=[Marked(essay(m), mark, **how) for m, mark in zip(merits, marks, strict=True)])


def suggest(standard, profile):
    return standard.suggest([profile])[0]


def marks_for(standard, *merits):
    return [suggest(standard, essay(merit)).mark for merit in merits]


@given(scales, st.sampled_from([OVERALL, *TRAITS]), st.data())
def test_any_marks_give_suggestions_that_add_up_lie_on_the_scale_and_never_reward_a_fault(scale, trait, data):
    merits = st.floats(-4, 4)
    one_mark = st.builds(
        Marked, st.builds(essay, merits, merits), st.sampled_from(scale.marks), st.booleans(), st.booleans()
    )
    standard = learn_standard(scale, trait, data.draw(st.lists(one_mark, max_size=14)))
    merit = data.draw(merits)
    careless, careful, better = (suggest(standard, one) for one in (essay(merit, -1), essay(merit), essay(merit + 1)))
    assert careless.base == careful.base
    assert careless.estimate <= careful.estimate <= better.estimate
    for one in (careless, careful):
        assert one.base + sum(part.value for part in one.parts) == pytest.approx(one.estimate, abs=1e-6)
        assert one.mark == min(scale.marks, key=lambda mark: (round(abs(mark - one.estimate), 9), mark != one.mark))
        assert one.range[0] <= one.mark <= one.range[1]
        assert set(one.range) <= set(scale.marks)
        assert 0 <= one.doubt <= 1


def test_with_no_marks_six_points_are_the_models_own_and_another_scale_is_provisional():
    six, own = (suggest(learn_standard(scale), essay(0.4)) for scale in (Scale(), PERCENT))
    assert (six.estimate, six.range, six.provisional) == (pytest.approx(3.7), (3, 4), False)
    assert (own.mark, own.range, own.provisional) == (54, (0, 100), True)


def test_a_trait_is_provisional_on_six_points_too():
    assert learn_standard(Scale(), "conventions").provisional


def test_a_far_level_does_not_narrow_the_range_among_the_near_ones():
    ranges = {Suggestion(Scale.of_levels([low, 65, 75, 85, 95]), 78, {}, 14, False).range for low in (55, 0)}
    assert ranges == {(65, 85)}


def test_one_mark_sets_the_level_of_an_own_scale_and_stays_provisional():
    standard = learn(PERCENT, [80])
    weaker, same, stronger = marks_for(standard, -0.5, 0, 0.5)
    assert weaker < same == 80 < stronger
    assert standard.provisional


def test_one_wild_mark_cannot_drag_a_class_down_six_points():
    suggestion = suggest(learn_standard(Scale(), marked=[Marked(essay(2), 1)]), essay(1))
    assert suggestion.estimate > 3
    assert suggestion.range[0] <= 2


@pytest.mark.parametrize(("scale", "mark", "most_apart"), [(PERCENT, 85, 8), (Scale(0, 4), 3, 1), (Scale(), 4, 2)])
def test_five_equal_marks_keep_the_class_close_to_that_mark_and_in_order(scale, mark, most_apart):
    standard = learn(scale, [mark] * 5)
    weak, middling, strong = (suggest(standard, essay(merit)) for merit in (-1.3, 0, 1.3))
    assert weak.estimate < middling.estimate < strong.estimate
    assert middling.mark == mark
    assert strong.mark - weak.mark <= most_apart


def test_a_teacher_who_uses_only_70_to_95_is_followed():
    standard = learn(PERCENT, [72, 79, 82, 89, 93])
    assert marks_for(standard, -1.3, 0, 1.3) == pytest.approx([72, 83, 94], abs=2)
    assert not standard.strays


@pytest.mark.parametrize("place", range(5))
def test_a_dropped_digit_is_left_out(place):
    marks = [72, 79, 82, 89, 93]
    marks[place] //= 10
    standard = learn(PERCENT, marks)
    assert [one.mark for one in standard.strays] == [marks[place]]
    assert marks_for(standard, -1, 1) == pytest.approx([74, 92], abs=4)


def test_with_more_marks_it_learns_what_the_teacher_weighs_and_the_topics_words():
    random = np.random.default_rng(0)
    pupils = []
    for merit, spelling, has_the_point in zip(*random.normal(size=(2, 200)), random.random(200) < 0.5, strict=True):
        text = "helium mooring winds weights" if has_the_point else "tall pretty"
        pupils.append(Marked(essay(merit, spelling, text), round(50 + 5 * merit + 8 * spelling + 8 * has_the_point)))

    def agreement(standard):
        return qwk(*np.array([(one.mark, suggest(standard, one.essay).mark) for one in pupils[40:]]).T)

    few, many = (learn_standard(PERCENT, marked=pupils[:count]) for count in (9, 40))
    assert agreement(many) > max(agreement(few) + 0.2, 0.85)
    with_point, without, named = (suggest(many, essay(0, 0, text)) for text in ("mooring winds", "", "Mooring Winds"))
    assert with_point.estimate > without.estimate == named.estimate
    assert many.suggest([one.essay for one in pupils])[77] == suggest(many, pupils[77].essay)


@pytest.mark.parametrize("count", [5, 30])
def test_the_range_holds_about_nine_marks_in_ten(count):
    random, held = np.random.default_rng(0), []
    for _ in range(40):
        merits, noise = random.normal(size=(2, 80))
        pupils = [Marked(essay(m), round(50 + 10 * m + 6 * n)) for m, n in zip(merits, noise, strict=True)]
        chosen = spanning([one.essay for one in pupils], count)
        standard = learn_standard(PERCENT, marked=[pupils[i] for i in chosen])
        ranges = [(one.mark, suggest(standard, one.essay).range) for i, one in enumerate(pupils) if i not in chosen]
        held += [low <= mark <= high for mark, (low, high) in ranges]
    assert 0.87 <= np.mean(held) <= 0.95


def test_a_carried_standard_keeps_its_spread_and_takes_the_new_tasks_level():
    carried = [Marked(essay(m), 80 + 8 * m, is_carried=True) for m in np.linspace(-1.5, 1.5, 30)]
    own = [Marked(essay(m), 65 + 8 * m) for m in (-0.2, 0, 0.2, 0.1, -0.1, 0)]
    assert marks_for(learn_standard(PERCENT, marked=carried), -1, 1) == pytest.approx([72, 88], abs=1)
    assert marks_for(learn_standard(PERCENT, marked=carried + own), -1, 1) == pytest.approx([60, 76], abs=3)


@given(st.lists(st.floats(-3, 3), max_size=60), st.integers(0, 30))
def test_spanning_picks_different_essays_from_weak_to_strong(merits, count):
    chosen = spanning([essay(merit) for merit in merits], count)
    assert len(set(chosen)) == len(chosen) == min(count, len(merits))
    if len(merits) > count > 1:
        assert merits[chosen[0]] - 1e-9 <= np.median(merits) <= merits[chosen[-1]] + 1e-9
