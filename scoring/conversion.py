"""From a rubric's total to what the gradebook holds. No LMS rescales a mark that is imported."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from ml.scale import tidy


@dataclass(frozen=True)
class Conversion:
    steps: list[list[Any]]  # [total, points or a scale's label], lowest first. Points between steps lie on a line.
    maximum: float | None  # none for a scale of labels

    def of(self, total: float) -> str:
        totals = [step[0] for step in self.steps]
        upper = min(max(bisect_left(totals, total), 1), len(totals) - 1)
        (low, at_low), (high, at_high) = self.steps[upper - 1 : upper + 1]
        if self.maximum is None:
            return str(at_high if total >= high else at_low)
        return str(tidy(round(at_low + (total - low) / (high - low) * (at_high - at_low), 2)))

    def in_words(self, total: float) -> str:
        return self.of(total) + ("" if self.maximum is None else f" out of {tidy(self.maximum)}")
