"""A mark on the teacher's scale, with its range and its reasons."""

from dataclasses import dataclass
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
    mark: float
    estimate: float
    range: tuple[float, float]
    base: float
    parts: list[Part]  # largest first; with the base they add up to the estimate
    provisional: bool
    doubt: float  # roughly, the chance that the teacher would give another mark


def suggestion(scale: Scale, base: float, parts: dict[str, float], reach: float, provisional: bool) -> Suggestion:
    unclipped = base + sum(parts.values())
    estimate = scale.clip(unclipped)
    listed = sorted((Part(*part) for part in parts.items()), key=lambda part: -abs(part.value))
    if estimate != unclipped:
        listed.append(Part(END_OF_SCALE, estimate - unclipped))

    # Every mark within reach of the estimate, and always the nearest one.
    inner = max(reach - scale.step / 2, 0)
    likely = scale.nearest(estimate - inner), scale.nearest(estimate + inner)
    place, chance = scale.place(estimate), NormalDist(estimate, reach / REACH or scale.step).cdf
    below = scale.borders[place - 1] if place else -inf
    above = scale.borders[place] if place < len(scale.borders) else inf
    return Suggestion(
        scale.marks[place], estimate, likely, base, listed, provisional, 1 - chance(above) + chance(below)
    )
