"""Moves the original hats towards a school's marks, and judges them on marks kept out of that."""

from collections import defaultdict
from typing import Any

import numpy as np

from ml.corrections import Correction, ready_families
from ml.hat.fitting import refit
from ml.hat.model import Hats
from ml.suggestion import Calibration

LEAST_GAIN = 0.005  # in points out of six: less does not show in the report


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
    """Always starts from the original hats, so that trees do not pile up from one retraining to the next."""
    families = ready_families(corrections)
    corrections = [one for one in corrections if one.family in families]
    marks, old, hats = on_six_points(original, corrections), qualities(live, corrections), {}
    held_out, corrected = np.array([(one.held_out, not one.accepted) for one in corrections]).T
    for family in families:
        own = np.array([one.family == family for one in corrections]) & ~held_out
        taught = np.flatnonzero(own & corrected)
        # Corrections are the model's misses. Where teachers change one mark in ten, it is a tenth as far off as those.
        wanted = old + corrected[own].mean() * (marks - old)
        hats[family] = refit(original[family], [corrections[i].features for i in taught], wanted[taught])

    new = qualities(live | hats, corrections)
    report: dict[str, Any] = {
        name: agreement(marks[held_out & corrected], predicted[held_out & corrected])
        | {"overall_gap": agreement(marks[held_out], predicted[held_out])["mean_gap"]}
        for name, predicted in (("old", old), ("new", new))
    }
    # Accepted marks can count against a new model, so that it cannot mend a few marks by spoiling the many.
    gains = [report["old"][gap] - report["new"][gap] for gap in ("mean_gap", "overall_gap")]
    return hats, report | {
        "trained_on": int((corrected & ~held_out).sum()),
        "compared_on": int((corrected & held_out).sum()),
        "accepted": int((~corrected & held_out).sum()),
        "better": min(gains) > LEAST_GAIN,
    }
