"""XGBoost on top of a linear base. The base keeps the order of essays that lie beyond the trees' reach."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ml.hat.features import Feature, raw_traits
from ml.hat.ratings import Rating
from ml.trees import Booster, DMatrix, trees_from_json, trees_to_json

# A measure further than this many deviations from the training essays says no more than one at that distance.
FURTHEST = 6.0


@dataclass(frozen=True)
class Hat:
    family: str
    features: list[Feature]
    means: np.ndarray
    spreads: np.ndarray
    weights: np.ndarray
    intercept: float
    trees: Booster
    trait_lines: dict[str, list[float]]  # the slope and intercept that put each trait on the six-point scale
    error: float
    ratings: dict[str, Rating] = field(default_factory=dict)  # for the heads that people rated directly

    def standardise(self, rows: list[dict[str, float]]) -> np.ndarray:
        values = np.array([[row[feature.name] for feature in self.features] for row in rows])
        standard: np.ndarray = ((values - self.means) / self.spreads).clip(-FURTHEST, FURTHEST)
        return standard

    def predict(self, rows: list[dict[str, float]]) -> np.ndarray:
        standard = self.standardise(rows)
        qualities: np.ndarray = self.intercept + standard @ self.weights + self.trees.inplace_predict(standard)
        return qualities

    def shap_values(self, standard: np.ndarray) -> tuple[float, np.ndarray]:
        """The trees' expected value, and each feature's share of one row's difference from it."""
        [values] = self.trees.predict(DMatrix(standard, nthread=1), pred_contribs=True)
        return float(values[-1]), values[:-1]

    def explain(self, row: dict[str, float]) -> tuple[float, dict[str, float]]:
        """A base and a part for each group of features, which add up to the quality."""
        standard = self.standardise([row])
        expected, shares = self.shap_values(standard)
        shares = shares + standard[0] * self.weights
        parts = dict.fromkeys((feature.group for feature in self.features), 0.0)
        for feature, share in zip(self.features, shares.tolist(), strict=True):
            parts[feature.group] += share
        return self.intercept + expected, parts

    def rated(self, row: dict[str, float]) -> dict[str, float]:
        return row | {head: rating(row) for head, rating in self.ratings.items()}

    def traits(self, row: dict[str, float]) -> dict[str, float]:
        return {
            trait: round(float(np.polyval(self.trait_lines[trait], value).clip(1, 6)), 2)
            for trait, value in raw_traits(self.rated(row), self.family).items()
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "family": self.family,
            "features": [list(feature) for feature in self.features],
            **{name: getattr(self, name).tolist() for name in ("means", "spreads", "weights")},
            "intercept": self.intercept,
            "trait_lines": self.trait_lines,
            "error": self.error,
            "ratings": self.ratings,
            "trees": trees_to_json(self.trees),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        parsed: dict[str, Any] = {name: np.array(stored[name]) for name in ("means", "spreads", "weights")}
        parsed["features"] = [Feature(*feature) for feature in stored["features"]]
        parsed["ratings"] = {head: Rating(*rating) for head, rating in stored.get("ratings", {}).items()}
        parsed["trees"] = trees_from_json(stored["trees"])
        return cls(**(stored | parsed))


Hats = dict[str, Hat]


def hats_from_json(stored: dict[str, Any]) -> Hats:
    return {family: Hat.from_json(hat) for family, hat in stored.items()}


def hats_to_json(hats: Hats) -> dict[str, Any]:
    return {family: hat.to_json() for family, hat in hats.items()}
