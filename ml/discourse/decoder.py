"""Ranks the candidate stretches and keeps the best ones that do not overlap."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ml.analysis import Span
from ml.discourse.candidates import Candidates, list_candidates
from ml.labels import ELEMENTS, STRENGTH
from ml.trees import Booster, trees_from_json, trees_to_json


def choose(candidates: Candidates, chances: np.ndarray, thresholds: np.ndarray) -> list[int]:
    """Indices of the kept candidates, in the essay's order: the likeliest first claims its words."""
    margins = chances - thresholds[candidates.label]
    likely = np.flatnonzero(margins > 0)
    taken, kept = bytearray(candidates.stop.max(initial=0)), []
    for i in likely[np.argsort(-margins[likely], kind="stable")].tolist():
        first, stop = candidates.first[i], candidates.stop[i]
        if taken.find(1, first, stop) < 0:
            taken[first:stop] = b"\1" * (stop - first)
            kept.append(i)
    return sorted(kept, key=lambda i: candidates.first[i])


@dataclass(frozen=True)
class Decoder:
    ranker: Booster
    thresholds: np.ndarray  # for each of ELEMENTS
    calibration: np.ndarray  # [2, steps]: from the ranker's output to a confidence

    def decode(self, text: str, words: np.ndarray, logits: np.ndarray) -> list[Span]:
        candidates = list_candidates(text, words, logits)
        if not len(candidates.label):
            return []
        chances = self.ranker.inplace_predict(candidates.features)
        return [
            Span(
                start=int(words[candidates.first[i], 0]),
                end=int(words[candidates.stop[i] - 1, 1]),
                label=ELEMENTS[candidates.label[i]],
                confidence=round(float(np.interp(chances[i], *self.calibration)), 3),
                strength=round(float(logits[candidates.first[i] : candidates.stop[i], STRENGTH].mean()), 3),
            )
            for i in choose(candidates, chances, self.thresholds)
        ]

    def to_json(self) -> dict[str, Any]:
        thresholds = dict(zip(ELEMENTS, self.thresholds.tolist(), strict=True))
        return {
            "thresholds": thresholds,
            "calibration": self.calibration.tolist(),
            "ranker": trees_to_json(self.ranker),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        thresholds = np.array([stored["thresholds"][label] for label in ELEMENTS])
        return cls(trees_from_json(stored["ranker"]), thresholds, np.array(stored.get("calibration", [[0, 1], [0, 1]])))
