import numpy as np
import pytest

from ml.evaluation.traits import trait_figures
from ml.hat.features import DOWN, UP, Feature
from ml.hat.ratings import Rating


def test_a_rating_learns_a_planted_signal_and_never_rewards_a_fault():
    head, slips, faults = np.random.default_rng(0).normal(size=(3, 2000))
    rows = [{"head": a, "slips": b, "faults": c} for a, b, c in zip(head, slips, faults, strict=True)]
    features = [Feature("head", "", UP), Feature("slips", "", DOWN), Feature("faults", "", DOWN)]
    rating = Rating.fit(features, rows, 1 + 0.8 * head - 0.3 * slips + 0.2 * faults)
    assert rating.weights == pytest.approx({"head": 0.8, "slips": -0.3}, abs=0.02)
    assert rating({"head": 1, "slips": 1, "faults": 9}) == pytest.approx(1.5, abs=0.03)


def test_mcrmse_is_the_mean_of_each_traits_own_error():
    rated = np.array([[1.0, 1], [2, 2], [3, 3], [4, 4]])
    figures = trait_figures(["near", "far"], rated, rated + np.array([[1, 0], [1, 0], [1, 0], [1, -6]]))
    assert [one["rmse"] for one in figures["by_trait"].values()] == [1, 3]
    assert figures["mcrmse"] == 2
    assert figures["by_trait"]["near"]["correlation"] == 1
    assert figures["mcrmse_interval"][0] < 2 < figures["mcrmse_interval"][1]
