import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from ml.analysis import Analysis
from ml.evaluation.metrics import qwk, span_f1
from ml.suggestion import Calibration, Scale, suggest

scales = st.builds(
    lambda low, steps, step: Scale(low, low + steps * step, step),
    st.integers(-5, 50),
    st.integers(1, 100),
    st.sampled_from([0.1, 0.25, 0.5, 1, 5]),
)


def analysis(*parts):
    return Analysis(
        3.3 + sum(parts), 3.3, {str(i): part for i, part in enumerate(parts)}, 0.9, {}, {}, [], [], [], [], []
    )


@given(scales, st.lists(st.floats(-3, 3), min_size=1, max_size=9))
def test_a_suggestion_adds_up_and_lies_on_the_scale(scale, parts):
    suggestion = suggest(analysis(*parts), scale)
    assert suggestion.base + sum(part.value for part in suggestion.parts) == pytest.approx(
        suggestion.estimate, abs=1e-9
    )
    assert abs(suggestion.mark - suggestion.estimate) <= scale.step / 2 + 1e-6
    assert suggestion.range[0] <= suggestion.mark <= suggestion.range[1]
    assert {suggestion.mark, *suggestion.range} <= set(scale.marks)


def test_the_range_holds_the_marks_within_the_error():
    assert [suggest(analysis(part), Scale()).range for part in (-0.3, 0.1, 5)] == [(3, 3), (3, 4), (6, 6)]


def test_a_teachers_marks_set_the_level():
    line = Calibration.fit(Scale(0, 100), [2, 3, 4], [70, 80, 90])
    assert line(3) == pytest.approx(80)
    assert 10 < line.slope < 20
    assert Calibration.fit(Scale(0, 100), [3], [75])(4) == pytest.approx(95)


@pytest.mark.parametrize("ends", [(6, 1), (1, 1), (1, 6, 0), (1, 6, 2), (0, float("nan")), (0, 1e9), (0, 100, 0.01)])
def test_impossible_scales_are_refused(ends):
    with pytest.raises(ValueError, match=r"\w+"):
        Scale(*ends)


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), max_size=30))
def test_qwk_is_scikit_learns(pairs):
    marks, suggested = np.array([(1, 2), (5, 4), *pairs]).T
    assert qwk(marks, suggested) == pytest.approx(
        cohen_kappa_score(marks, suggested, labels=range(1, 7), weights="quadratic")
    )


def test_a_span_counts_at_half_the_words_of_each_and_only_once():
    true = [(0, 10, "Claim"), (10, 20, "Evidence"), (20, 30, "Lead"), (30, 40, "Position")]
    found = [(0, 5, "Claim"), (5, 10, "Claim"), (10, 14, "Evidence"), (20, 41, "Lead"), (30, 40, "Rebuttal")]
    assert span_f1([(found, true)]) == {"Claim": 2 / 3, "Evidence": 0, "Lead": 0, "Position": 0, "Rebuttal": 0}
