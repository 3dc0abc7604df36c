"""A mark on the teacher's scale, with its range and its reasons."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from statistics import NormalDist

from ml.scale import Scale
from ml.standard.line import REACH

END_OF_SCALE = "End of the scale"


@dataclass(frozen=True)
class Part:
    name: str
    value: float


@dataclass(frozen=True)
class Suggestion:
    """A page of a class needs little of it, so each thing is worked out when it is asked for."""

    scale: Scale
    base: float
    moves: dict[str, float]  # from the base, by group
    reach: float  # the teacher's mark should lie this close to the estimate 9 times in 10
    provisional: bool

    @property
    def unclipped(self) -> float:
        return self.base + sum(self.moves.values())

    @cached_property
    def estimate(self) -> float:
        return self.scale.clip(self.unclipped)

    @property
    def mark(self) -> float:
        return self.scale.nearest(self.estimate)

    @property
    def parts(self) -> list[Part]:
        """Largest first. With the base they add up to the estimate."""
        parts = sorted((Part(*move) for move in self.moves.items()), key=lambda part: -abs(part.value))
        return parts + [Part(END_OF_SCALE, self.estimate - self.unclipped)] * (self.estimate != self.unclipped)

    @property
    def range(self) -> tuple[float, float]:
        """Every mark within reach of the estimate, and always the nearest one."""
        inner = max(self.reach - self.scale.finest / 2, 0)
        return self.scale.nearest(self.estimate - inner), self.scale.nearest(self.estimate + inner)

    @property
    def doubt(self) -> float:
        """Roughly, the chance that the teacher would give another mark."""
        place, borders = self.scale.place(self.estimate), self.scale.borders
        chance = NormalDist(self.estimate, self.reach / REACH or self.scale.step).cdf
        below, above = borders[place - 1] if place else -inf, borders[place] if place < len(borders) else inf
        return 1 - chance(above) + chance(below)
