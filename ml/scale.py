"""The marks that a teacher can give on one criterion."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import isfinite
from typing import Self

MOST_STEPS, LARGEST_MARK = 1000, 10_000
TOLERANCE = 1e-6


def tidy(value: float) -> float:
    mark = round(value, 6)
    return int(mark) if mark == int(mark) else mark


@dataclass(frozen=True)
class Scale:
    low: float = 1
    high: float = 6
    step: float = 1
    levels: tuple[float, ...] = ()  # the marks, where they are listed one by one. `step` is then their mean gap.

    def __post_init__(self) -> None:
        if not all(isfinite(value) and abs(value) <= LARGEST_MARK for value in (self.low, self.high, self.step)):
            raise ValueError(f"Marks must be numbers no larger than {LARGEST_MARK:,}.")
        if self.high <= self.low:
            raise ValueError("The highest mark must be above the lowest.")
        if self.step < 0.01:
            raise ValueError("The step must be at least 0.01.")
        steps = self.span / self.step
        if abs(steps - round(steps)) > TOLERANCE or round(steps) < 1:
            raise ValueError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}.")
        if steps > MOST_STEPS + TOLERANCE:
            raise ValueError(f"A scale can have at most {MOST_STEPS:,} steps.")

    @classmethod
    def of_levels(cls, points: Iterable[float]) -> Self:
        levels = tuple(sorted(points))
        if len(levels) < 2 or len(set(levels)) < len(levels):
            raise ValueError("Give at least two levels, each worth a different number of points.")
        return cls(levels[0], levels[-1], (levels[-1] - levels[0]) / (len(levels) - 1), levels)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def is_six_point(self) -> bool:
        """The scale that the models learned on."""
        return (self.low, self.high) == (1, 6) and not self.levels

    @cached_property
    def marks(self) -> list[float]:
        even = (self.low + i * self.step for i in range(round(self.span / self.step) + 1))
        return [tidy(mark) for mark in self.levels or even]

    @cached_property
    def borders(self) -> list[float]:
        """Where each mark gives way to the next."""
        return [(lower + upper) / 2 for lower, upper in pairwise(self.marks)]

    @cached_property
    def finest(self) -> float:
        return min(upper - lower for lower, upper in pairwise(self.marks))

    def clip(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def place(self, value: float) -> int:
        return bisect_right(self.borders, value)

    def nearest(self, value: float) -> float:
        return self.marks[self.place(value)]

    def holds(self, mark: float) -> bool:
        return abs(self.nearest(mark) - mark) < TOLERANCE
