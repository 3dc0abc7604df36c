"""Corrects a scorer's head with the other heads and the measures, to come closer to the people who rated that trait."""

from typing import NamedTuple, Self

import numpy as np

from ml.hat.features import Feature

PULL = 20.0  # a weight leaves zero as if this many texts had agreed with zero


class Rating(NamedTuple):
    intercept: float
    weights: dict[str, float]

    @classmethod
    def fit(cls, features: list[Feature], rows: list[dict[str, float]], labels: np.ndarray) -> Self:
        """Every feature keeps its direction."""
        from scipy.optimize import nnls  # slow to import, and scoring does without it

        values = np.array([[row[feature.name] for feature in features] for row in rows])
        units = np.array([feature.direction for feature in features]) / values.std(0).clip(1e-3)
        sizes, _ = nnls(
            np.vstack([(values - values.mean(0)) * units, PULL**0.5 * np.eye(len(features))]),
            np.concatenate([labels - labels.mean(), np.zeros(len(features))]),
        )
        weights = sizes * units
        named = {feature.name: weight for feature, weight in zip(features, weights.tolist(), strict=True) if weight}
        return cls(float(labels.mean() - values.mean(0) @ weights), named)

    def __call__(self, row: dict[str, float]) -> float:
        return self.intercept + sum(weight * row[name] for name, weight in self.weights.items())
