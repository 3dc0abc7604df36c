"""The logistic models behind `off-topic` and `padded`. `python -m benchmarks.fit_flags CORPORA` prints them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Model:
    weights: dict[str, float]
    bar: float

    def excess(self, signals: Mapping[str, float | np.ndarray]) -> np.ndarray:
        """The log odds by which the signals pass the bar."""
        return np.asarray(sum(weight * signals[name] for name, weight in self.weights.items()) - self.bar)


OFF_TOPIC = Model(
    weights={
        "meaning": -12.86,
        "same_words": -22.46,
        "given_words": -10.79,
        "task_covered": -6.28,
        "shortness": -27.41,
        "breadth": 0.2,
    },
    bar=-10.87,
)
PADDED = Model(
    weights={
        "meaning": 0.44,
        "blocks_meaning": -16.22,
        "same_words": -10.27,
        "own_words": 1.46,
        "bunched_words": 0.55,
        "bunched_small_words": 0.37,
        "same_pairs": -5.14,
        "length": 2.1,
        "rest_length": 1.25,
        "at_an_end": 2.07,
        "given_words": -10.26,
        "rest_given_words": 1.24,
        "breadth": 0.11,
    },
    bar=10.55,
)
PADDED_WITHOUT_TASK = Model(
    weights={
        "meaning": 0.28,
        "blocks_meaning": -16.81,
        "same_words": -9.96,
        "own_words": 1.41,
        "bunched_words": 0.61,
        "bunched_small_words": 0.51,
        "same_pairs": -5.13,
        "length": 1.74,
        "rest_length": 1.63,
        "at_an_end": 1.73,
    },
    bar=11.32,
)
