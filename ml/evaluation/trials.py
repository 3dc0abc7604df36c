"""Plays the teacher: marks a few essays of a class, or none, and takes suggestions for the others."""

from dataclasses import dataclass

import numpy as np

from ml.evaluation.baseline import by_merit
from ml.scale import Scale
from ml.standard.standard import Marked, learn_standard, spanning

CLASSES, CLASS_SIZE = 50, 120

Merits = dict[str, np.ndarray]  # for each simpler method, every essay's quality out of six


@dataclass(frozen=True, eq=False)
class Trial:
    """One class. Each array has an entry for each essay that was judged."""

    places: np.ndarray  # among the prompt's essays
    marks: np.ndarray
    suggested: dict[str, np.ndarray]  # by method
    low: np.ndarray  # of the models' range
    high: np.ndarray

    @property
    def in_range(self) -> float:
        return float(np.mean((self.low <= self.marks) & (self.marks <= self.high)))


def try_class(essays: list[Marked], merits: Merits, pupils: np.ndarray, scale: Scale, count: int) -> Trial:
    chosen = spanning([essays[i].essay for i in pupils], count)
    marked, places = [essays[i] for i in pupils[chosen]], np.delete(pupils, chosen)
    rest = [essays[i].essay for i in places]
    suggestions = learn_standard(scale, marked=marked).suggest(rest)
    suggested, low, high = np.array([(one.mark, *one.range) for one in suggestions], dtype=float).T
    marks = np.array([essays[i].mark for i in places], dtype=float)
    given = np.array([one.mark for one in marked], dtype=float)
    simpler = {name: by_merit(scale, own[pupils[chosen]], given, own[places]) for name, own in merits.items()}
    return Trial(places, marks, {"models": suggested, **simpler}, low, high)


def run_trials(essays: list[Marked], merits: Merits, scale: Scale, count: int, simulated: bool) -> list[Trial]:
    if not simulated:
        return [try_class(essays, merits, np.arange(len(essays)), scale, count)]
    random = np.random.default_rng(0)
    classes = (random.permutation(len(essays))[:CLASS_SIZE] for _ in range(CLASSES))
    return [try_class(essays, merits, pupils, scale, count) for pupils in classes]
