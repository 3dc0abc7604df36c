"""The scale of marks that came with none."""

from collections.abc import Collection
from math import ceil, floor, gcd

from ml.scale import MOST_STEPS, Scale


def fits_six_points(marks: Collection[float]) -> bool:
    return all(map(Scale().holds, marks))


def scale_covering(marks: Collection[float]) -> Scale:
    """From the lowest mark to the highest, in the largest step that reaches them all. Raises ValueError."""
    hundredths = {round(100 * mark) for mark in marks}
    low, high = min(hundredths), max(hundredths)
    step = gcd(*(mark - low for mark in hundredths))
    if not step or (high - low) / step > MOST_STEPS:  # one mark for all, or averages such as 83.33
        return Scale(floor(low / 100), max(ceil(high / 100), floor(low / 100) + 1))
    return Scale(low / 100, high / 100, step / 100)
