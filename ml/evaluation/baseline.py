"""The mark that length alone suggests: the least that the models have to beat."""

from collections.abc import Sequence
from math import log

import numpy as np

from ml.scale import Scale
from ml.standard.line import Line
from ml.standard.profile import Profile
from ml.standard.standard import Marked

# Means and standard deviations over the 11,186 PERSUADE essays that have the roles train and fit.
LOG_WORDS, LOG_WORDS_SPREAD, MARK, MARK_SPREAD = 6.002, 0.456, 3.533, 1.210


def out_of_six(essay: Profile) -> float:
    return MARK + MARK_SPREAD * (log(max(len(essay.text.split()), 1)) - LOG_WORDS) / LOG_WORDS_SPREAD


def by_length(scale: Scale, marked: Sequence[Marked], essays: Sequence[Profile]) -> np.ndarray:
    """Learns from the same marks as the models, and never from those of `essays`."""
    merits = [out_of_six(essay) for essay in essays]
    if not marked:
        return np.array([scale.nearest(scale.low + (merit - 1) * scale.span / 5) for merit in merits], dtype=float)
    known, marks = np.array([(out_of_six(one.essay), one.mark) for one in marked]).T
    line = Line.fit(scale, known, marks, np.ones(len(marked)))
    return np.array([scale.nearest(line(merit)) for merit in merits], dtype=float)
