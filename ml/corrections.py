"""A teacher's own mark as evidence for retraining, and which of them are enough to learn from."""

import hashlib
from dataclasses import dataclass

from ml.suggestion import Scale

HELD_OUT_ONE_IN = 4
LEAST_TO_LEARN, LEAST_TO_COMPARE = 20, 5


@dataclass(frozen=True)
class Correction:
    assignment: int
    family: str
    features: dict[str, float]
    scale: Scale
    mark: float
    held_out: bool
    accepted: bool  # it only repeats the suggestion, so there is nothing to learn from it


def is_held_out(text: str) -> bool:
    """Decided by the text alone, so that no model, now or later, learns from an essay that it is compared on."""
    return hashlib.sha256(text.encode()).digest()[0] % HELD_OUT_ONE_IN == 0


def usable(corrections: list[Correction]) -> list[Correction]:
    """Leaves out marks on a teacher's own scale where no mark in training shows how that scale is used."""
    taught = {one.assignment for one in corrections if not one.held_out}
    return [one for one in corrections if one.scale.is_standard or one.assignment in taught]


def counts(corrections: list[Correction], family: str) -> tuple[int, int]:
    """Corrected marks to learn from, and to compare on."""
    held_out = [one.held_out for one in corrections if one.family == family and not one.accepted]
    return held_out.count(False), held_out.count(True)


def ready_families(corrections: list[Correction]) -> list[str]:
    each = {family: counts(corrections, family) for family in sorted({one.family for one in corrections})}
    return [
        family for family, (learn, compare) in each.items() if learn >= LEAST_TO_LEARN and compare >= LEAST_TO_COMPARE
    ]
