"""Refits a hat on marks from many teachers and scales.

Only how essays differ within one teacher's assignment is learned. A set's level and spread could be strictness or
could be quality, so they stay as the model sees them.
"""

from collections import defaultdict

import numpy as np

from ml.hat.fitting import refit
from ml.hat.model import Hat, Hats
from ml.retraining.evidence import Example, Features, MarkSet
from ml.standard.standard import CHANGED_SAY

PASSES = 3
FURTHEST = 3.0  # deviations. A zero for copied work says no more about writing than a very low mark does.
MOST_STRETCH = 1.6


def places_by_set(examples: list[Example]) -> list[list[int]]:
    places: dict[MarkSet, list[int]] = defaultdict(list)
    for i, example in enumerate(examples):
        places[example.set].append(i)
    return list(places.values())


def centred(values: np.ndarray, sets: list[list[int]]) -> np.ndarray:
    result = values.astype(float)
    for places in sets:
        result[places] -= values[places].mean()
    return result


def within_sets(examples: list[Example], values: np.ndarray) -> np.ndarray:
    """In deviations from each set's own mean, which takes strictness and the scale out."""
    sets = places_by_set(examples)
    result = centred(values, sets)
    for places in sets:
        result[places] /= result[places].std() or 1
    return result


def relative_marks(examples: list[Example], qualities: np.ndarray) -> np.ndarray:
    """How far each mark lies from its set's mean, with the set's spread made that of its `qualities`."""
    marks = within_sets(examples, np.array([example.mark for example in examples])).clip(-FURTHEST, FURTHEST)
    for places in places_by_set(examples):
        marks[places] *= qualities[places].std()
    return marks


def predict(hats: Hats, examples: list[Example], features: Features) -> np.ndarray:
    qualities = np.zeros(len(examples))
    for places in places_by_set(examples):
        qualities[places] = hats[examples[places[0]].set.family].predict([features[examples[i]] for i in places])
    return qualities


def pooled_hat(original: Hat, examples: list[Example], features: Features) -> Hat:
    """Always from the original hat, so that trees do not pile up from one retraining to the next."""
    rows, sets = [features[example] for example in examples], places_by_set(examples)
    before = qualities = original.predict(rows)
    relative, stretch = centred(before, sets), 1.0
    shares = np.array([CHANGED_SAY if example.is_changed else 1.0 for example in examples])
    marks = relative + centred(shares * (relative_marks(examples, before) - relative), sets)
    # Each pass takes the sets' levels from the last one, and widens the marks by as much as that one huddled.
    for _ in range(PASSES):
        wanted = qualities - centred(qualities, sets) + stretch * marks
        hat = refit(original, rows, wanted + (before - wanted).mean())
        qualities = hat.predict(rows)
        stretch = min(stretch * relative.std() / max(centred(qualities, sets).std(), 1e-6), MOST_STRETCH)
    return hat
