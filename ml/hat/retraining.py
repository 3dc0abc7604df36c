"""Moves the original hats towards a school's marks, and judges them on marks kept out of that."""

from collections import defaultdict
from typing import Any

import numpy as np

from ml.corrections import Correction, ready_families
from ml.hat.fitting import refit
from ml.hat.model import Hats
from ml.suggestion import Calibration


def qualities(hats: Hats, corrections: list[Correction]) -> np.ndarray:
    predicted = np.zeros(len(corrections))
    for family, hat in hats.items():
        if own := [i for i, one in enumerate(corrections) if one.family == family]:
            predicted[own] = hat.predict([corrections[i].features for i in own])
    return predicted


def on_six_points(original: Hats, corrections: list[Correction]) -> np.ndarray:
    """Marks out of 6 stand as given. Another scale says only how its essays rank: 80 of 100 has no fixed meaning."""
    marks, predicted = np.array([one.mark for one in corrections], dtype=float), qualities(original, corrections)
    assignments = defaultdict(list)
    for i, one in enumerate(corrections):
        if not one.scale.is_standard:
            assignments[one.assignment].append(i)
    for own in assignments.values():
        taught = [i for i in own if not corrections[i].held_out]
        line = Calibration.fit(corrections[own[0]].scale, predicted[taught].tolist(), marks[taught].tolist())
        marks[own] = ((marks[own] - line.intercept) / line.slope).clip(1, 6)
    return marks


def agreement(marks: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    gaps = np.abs(marks - predicted.clip(1, 6))
    return {
        "mean_gap": float(gaps.mean()),
        "within_half": float((gaps <= 0.5).mean()),
        "within_one": float((gaps <= 1).mean()),
    }


def retrain_hats(original: Hats, live: Hats, corrections: list[Correction]) -> tuple[Hats, dict[str, Any]]:
    """Always starts from the original hats, so that no mark is learned twice."""
    families = ready_families(corrections)
    corrections = [one for one in corrections if one.family in families]
    marks, hats = on_six_points(original, corrections), {}
    for family in families:
        taught = [i for i, one in enumerate(corrections) if one.family == family and not one.held_out]
        hats[family] = refit(original[family], [corrections[i].features for i in taught], marks[taught])

    held_out = [one for one in corrections if one.held_out]
    old, new = (agreement(marks[[one.held_out for one in corrections]], qualities(h, held_out)) for h in (live, hats))
    return hats, {
        "trained_on": len(corrections) - len(held_out),
        "compared_on": len(held_out),
        "old": old,
        "new": new,
        "better": new["mean_gap"] < old["mean_gap"],
    }
