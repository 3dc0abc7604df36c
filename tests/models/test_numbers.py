import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from ml.evaluation.metrics import qwk, span_f1
from ml.scale import Scale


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
