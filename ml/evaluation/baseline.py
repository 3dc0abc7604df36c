"""The marks that one number suggests, such as length: the least that the models have to beat."""

from math import log

import numpy as np

from ml.scale import Scale
from ml.standard.line import Line
from ml.standard.profile import Profile

# Means and standard deviations over the 11,186 PERSUADE essays that have the roles train and fit.
LOG_WORDS, LOG_WORDS_SPREAD, MARK, MARK_SPREAD = 6.002, 0.456, 3.533, 1.210


def length_alone(essay: Profile) -> float:
    return MARK + MARK_SPREAD * (log(max(len(essay.text.split()), 1)) - LOG_WORDS) / LOG_WORDS_SPREAD


def by_merit(scale: Scale, known: np.ndarray, marks: np.ndarray, merits: np.ndarray) -> np.ndarray:
    """Merits are out of six. It learns only from the `marks` that go with the `known` ones."""
    if not len(marks):
        return np.array([scale.nearest(scale.low + (merit - 1) * scale.span / 5) for merit in merits], dtype=float)
    line = Line.fit(scale, known, marks, np.ones(len(marks)))
    return np.array([scale.nearest(line(merit)) for merit in merits], dtype=float)
