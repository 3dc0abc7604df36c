"""Fits a hat to marks on the six-point scale: from nothing, or onward from one that exists."""

from collections import Counter
from dataclasses import replace

import numpy as np
import xgboost
from scipy.optimize import nnls

from ml.hat.features import Feature, raw_traits
from ml.hat.model import Hat
from ml.hat.ratings import Rating

# The linear base sets the level, so the trees start from 0.
SETTINGS = {"base_score": 0, "max_depth": 3, "eta": 0.04, "subsample": 0.7, "colsample_bytree": 0.5, "nthread": 1}
SETTINGS |= {"seed_per_iteration": True}  # else trees added to an existing model ignore the seed
ROUNDS, SMALLEST_LEAF = 120, 15
PULL = 100.0  # the linear base leaves its starting weights as if this many essays had agreed with them
WIDENING = 0.08  # a fit huddles towards the mean, and would seldom reach the marks at either end


def refit(
    hat: Hat, rows: list[dict[str, float]], marks: np.ndarray, seed: int = 0, says: np.ndarray | None = None
) -> Hat:
    """Moves the linear base towards `marks`, then adds trees. Every feature keeps its direction.

    `says` is how many essays each row counts as.
    """
    standard, says = hat.standardise(rows), np.ones(len(rows)) if says is None else says
    directions = np.array([feature.direction for feature in hat.features])
    wanted = marks - (hat.trees.inplace_predict(standard) if hat.trees.num_boosted_rounds() else 0)
    centred, pull = (standard - np.average(standard, 0, says)) * directions, PULL**0.5
    sizes, _ = nnls(
        np.vstack([centred * says[:, None] ** 0.5, pull * np.eye(len(directions))]),
        np.concatenate([(wanted - np.average(wanted, 0, says)) * says**0.5, pull * hat.weights * directions]),
    )
    weights = sizes * directions
    intercept = float(np.average(wanted - standard @ weights, 0, says))
    settings = {"monotone_constraints": tuple(directions.tolist()), "min_child_weight": SMALLEST_LEAF, "seed": seed}
    trees = xgboost.train(
        SETTINGS | settings,
        xgboost.DMatrix(standard, marks - intercept - standard @ weights, weight=says),
        ROUNDS,
        xgb_model=hat.trees if hat.trees.num_boosted_rounds() else None,
    )
    return replace(hat, weights=weights, intercept=intercept, trees=trees)


def fit_hat(
    family: str, features: list[Feature], rows: list[dict[str, float]], marks: np.ndarray, prompts: list[str], seed: int
) -> Hat:
    values = np.array([[row[feature.name] for feature in features] for row in rows])
    no_trees = xgboost.train(SETTINGS, xgboost.DMatrix(values, marks), 0)
    blank = Hat(family, features, values.mean(0), values.std(0).clip(1e-3), np.zeros(len(features)), 0, no_trees, {}, 0)
    # Each prompt has an equal say. Otherwise the hat learns how strictly the largest ones were marked.
    sizes = Counter(prompts)
    says = np.array([len(rows) / len(sizes) / sizes[prompt] for prompt in prompts])
    hat = refit(blank, rows, marks + WIDENING * (marks - np.average(marks, 0, says)), seed, says)
    return replace(hat, error=float(np.quantile(np.abs(marks - hat.predict(rows).clip(1, 6)), 0.9)))


def with_traits(hat: Hat, ratings: dict[str, Rating], rows: list[dict[str, float]]) -> Hat:
    """Each trait is given the mean and spread of the quality, so that a 4 means the same in all of them."""
    hat, qualities = replace(hat, ratings=ratings), hat.predict(rows)
    lines, traits = {}, [raw_traits(hat.rated(row), hat.family) for row in rows]
    for trait in traits[0]:
        raw = np.array([one[trait] for one in traits])
        slope = float(qualities.std() / max(raw.std(), 1e-6))
        lines[trait] = [slope, float(qualities.mean() - slope * raw.mean())]
    return replace(hat, trait_lines=lines)
