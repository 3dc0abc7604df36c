"""Puts an analysis on the marks that a teacher uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, isfinite
from statistics import fmean, pvariance
from typing import Self

from ml.analysis import Analysis

MOST_STEPS, LARGEST_MARK = 1000, 10_000
TOLERANCE = 1e-6
# Nobody has told the models how strictly a scale of the teacher's own is used, so its ranges are this much wider.
PROVISIONAL_WIDENING = 2.0


@dataclass(frozen=True)
class Scale:
    low: float = 1
    high: float = 6
    step: float = 1

    def __post_init__(self) -> None:
        if not all(isfinite(value) and abs(value) <= LARGEST_MARK for value in (self.low, self.high, self.step)):
            raise ValueError(f"Marks must be numbers no larger than {LARGEST_MARK:,}.")
        if self.high <= self.low:
            raise ValueError("The highest mark must be above the lowest.")
        if self.step < 0.01:
            raise ValueError("The step must be at least 0.01.")
        steps = (self.high - self.low) / self.step
        if abs(steps - round(steps)) > TOLERANCE or round(steps) < 1:
            raise ValueError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}.")
        if steps > MOST_STEPS + TOLERANCE:
            raise ValueError(f"A scale can have at most {MOST_STEPS:,} steps.")

    @property
    def is_standard(self) -> bool:
        return (self.low, self.high) == (1, 6)

    @property
    def marks(self) -> list[float]:
        return [self.nearest(self.low + i * self.step) for i in range(round((self.high - self.low) / self.step) + 1)]

    def clip(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def nearest(self, value: float) -> float:
        mark = round(self.low + floor((self.clip(value) - self.low) / self.step + 0.5) * self.step, 6)
        return int(mark) if mark == int(mark) else mark

    def holds(self, mark: float) -> bool:
        return isfinite(mark) and abs(self.nearest(mark) - mark) < TOLERANCE


@dataclass(frozen=True)
class Calibration:
    """A straight line from the six-point quality to a scale."""

    slope: float
    intercept: float
    provisional: bool

    @classmethod
    def fit(cls, scale: Scale, qualities: Sequence[float] = (), marks: Sequence[float] = ()) -> Self:
        """With no marks, end to end of the scale. With some, to their mean and spread."""
        slope = (scale.high - scale.low) / 5
        if not marks:
            return cls(slope, scale.low - slope, provisional=not scale.is_standard)
        # The end-to-end slope counts as one more essay, which steadies a single mark or several equal ones.
        count = len(marks)
        slope = ((count * pvariance(marks) + slope**2) / (count * pvariance(qualities) + 1)) ** 0.5
        return cls(slope, fmean(marks) - slope * fmean(qualities), provisional=False)

    def __call__(self, quality: float) -> float:
        return self.intercept + self.slope * quality


@dataclass(frozen=True)
class Part:
    name: str
    value: float


@dataclass(frozen=True)
class Suggestion:
    mark: float
    estimate: float
    range: tuple[float, float]
    base: float
    parts: list[Part]  # largest first; with the base they add up to the estimate
    provisional: bool


def suggest(analysis: Analysis, scale: Scale, calibration: Calibration | None = None) -> Suggestion:
    line = calibration or Calibration.fit(scale)
    unclipped = line(analysis.quality)
    estimate = scale.clip(unclipped)
    parts = sorted(
        (Part(name, value * line.slope) for name, value in analysis.parts.items()), key=lambda p: -abs(p.value)
    )
    if estimate != unclipped:
        parts.append(Part("End of the scale", estimate - unclipped))

    # Every mark within reach of the estimate, and always the nearest one.
    reach = analysis.error * line.slope * (PROVISIONAL_WIDENING if line.provisional else 1)
    reach = max(reach - scale.step / 2, 0)
    marks = scale.nearest(estimate - reach), scale.nearest(estimate + reach)
    return Suggestion(scale.nearest(estimate), estimate, marks, line(analysis.base), parts, line.provisional)
