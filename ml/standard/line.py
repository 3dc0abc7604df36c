"""The level and spread of a teacher's marks: a straight line from the models' merit to their scale."""

from dataclasses import dataclass, replace
from math import hypot
from typing import Self

import numpy as np

from ml.scale import Scale

# How much the usual slope counts for, in essays a point apart. Teachers use short scales alike, and long ones not.
LEAST_SLOPE_PRIOR, MOST_SLOPE_PRIOR, SHORT_SCALE = 0.35, 4.0, 20
LEAST_SPREAD = 0.025  # of the scale. Equal marks say that the spread is small, not that there is none.
USUAL_NOISE, NOISE_PRIOR = 0.6, 4.0  # in points out of six, and how many marks that counts for
MOST_MOVE_FOR_A_MARK = 0.8  # of the level on six points
USUAL_LEVEL, LEVEL_SPREAD = 0.57, 0.2  # of the scale
REACH = 1.6  # deviations that hold a mark nine times in ten
STRAY, CHECKED = 3.5, 5  # deviations that make a mark a stray, and how many of the furthest are tested


def usual_slope(scale: Scale) -> float:
    """Marks for one point of merit. The more steps a scale has, the smaller the share of it that a class covers."""
    return 1.0 if scale.is_six_point else 1.3 * scale.step * (scale.span / scale.step / 4) ** 0.7


def slope_prior(scale: Scale, is_plausible: bool) -> float:
    """Five marks that are all the same show that the usual slope is not this teacher's."""
    shortness = 1 if scale.is_six_point else min(SHORT_SCALE * scale.step / scale.span, 1)
    return max(MOST_SLOPE_PRIOR * shortness * is_plausible, LEAST_SLOPE_PRIOR)


@dataclass(frozen=True)
class Line:
    merit: float  # the mean of the marked essays
    mark: float
    slope: float
    noise: float
    count: float
    leverage: float  # how fast doubt grows with distance from the marked essays

    @classmethod
    def fit(
        cls, scale: Scale, merits: np.ndarray, marks: np.ndarray, says: np.ndarray, unseen: np.ndarray | None = None
    ) -> Self:
        """Matches mean and spread. A regression would huddle towards the middle and never give the top mark.

        `says` is how many marks each counts as. `unseen` are the merits that each would have had without its own mark.
        """
        count = float(says.sum())
        merit, mark = float(says @ merits / count), float(says @ marks / count)
        merit_spread, mark_spread = float(says @ (merits - merit) ** 2), float(says @ (marks - mark) ** 2)
        usual, prior = usual_slope(scale), slope_prior(scale, len(marks) < 5 or bool(np.ptp(marks)))
        least = (LEAST_SPREAD * scale.span) ** 2 + scale.finest**2 / 4
        own = ((mark_spread + least) / (merit_spread + least / usual**2)) ** 0.5
        # A blend of ratios, not of squares, so that a teacher who uses only 70 to 95 of 100 is soon believed.
        slope = usual * (own / usual) ** (merit_spread / (merit_spread + prior))
        misses = marks - mark - slope * ((merits if unseen is None else unseen) - merit)
        expected = NOISE_PRIOR * max((USUAL_NOISE * slope) ** 2, least)
        noise = ((expected + len(marks) * (says @ misses**2) / count) / (NOISE_PRIOR + max(len(marks) - 2, 0))) ** 0.5
        return cls(merit, mark, slope, float(noise), count, 1 / (merit_spread + prior))

    def __call__(self, merit: float) -> float:
        return self.mark + self.slope * (merit - self.merit)

    def deviation(self, merit: float) -> float:
        """Of the teacher's mark from the line, counting that the line itself is only a guess."""
        return float(self.noise * (1 + 1 / self.count + self.leverage * (merit - self.merit) ** 2) ** 0.5)


def drawn_towards(usual: float, line: Line, count: int) -> Line:
    """On six points the models have a level of their own, which a few marks may differ from by chance or by a slip."""
    offset, most = line.mark - usual, MOST_MOVE_FOR_A_MARK * count
    believed = offset**3 / (offset**2 + line.noise**2 / line.count)
    taken = min(max(believed, -most), most)
    return replace(line, mark=usual + taken, noise=hypot(line.noise, (believed - taken) / 2))


def steadied(scale: Scale, line: Line) -> Line:
    """On a short scale one step is a lot, so the mean of a few marks is drawn a little towards that of most classes."""
    doubt = line.noise**2 / line.count
    usual, spread = scale.low + USUAL_LEVEL * scale.span, LEVEL_SPREAD * scale.span
    return replace(line, mark=line.mark + (usual - line.mark) * doubt / (doubt + spread**2))


def strays(scale: Scale, merits: np.ndarray, marks: np.ndarray, says: np.ndarray) -> list[int]:
    """Marks so far from what all the others lead to that they are slips, or were given for something else."""
    kept = np.ones(len(marks), dtype=bool)

    def distance(i: int) -> float:
        others = kept & (np.arange(len(marks)) != i)
        line = Line.fit(scale, merits[others], marks[others], says[others])
        return float(abs(marks[i] - scale.clip(line(merits[i]))) / line.deviation(merits[i]))

    for _ in range(len(marks) // 3):
        line = Line.fit(scale, merits[kept], marks[kept], says[kept])
        misses = np.abs(marks - line.mark - line.slope * (merits - line.merit))
        worst = max((int(i) for i in np.argsort(-misses * kept)[:CHECKED] if kept[i]), key=distance)
        if distance(worst) < STRAY:
            break
        kept[worst] = False
    return np.flatnonzero(~kept).tolist()
