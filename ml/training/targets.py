"""Turns human labels into what the networks are asked to predict."""

from collections import defaultdict
from typing import Any

import numpy as np

from ml.evaluation.metrics import WordSpan
from ml.labels import ELEMENTS, OUTSIDE, STRENGTHS, UNITS, standardised
from ml.training.corpora import Corpora

FRAME = ("Lead", "Position", "Concluding Statement")


def rated_traits(spans: list[dict[str, Any]]) -> dict[str, float]:
    """Ideas is the rating of the argument's body, by length. Organization is that of its frame; a missing part is 0."""
    rated = [(span, STRENGTHS.index(span["effectiveness"])) for span in spans if span.get("effectiveness")]
    body = [(rating, span["end"] - span["start"]) for span, rating in rated if span["label"] not in FRAME]
    if not body:
        return {}
    ratings, lengths = zip(*body, strict=True)
    frame = [max((rating for span, rating in rated if span["label"] == label), default=0) for label in FRAME]
    return {"ideas": float(np.average(ratings, weights=lengths)), "organization": float(np.mean(frame))}


def scorer_targets(corpora: Corpora) -> dict[str, dict[str, float]]:
    """For each text's id, the heads that people labelled, in standard units."""
    labels: dict[str, dict[str, float]] = defaultdict(dict)
    for row in corpora.essays:
        labels[row.id]["quality"] = row.scores["overall"]
    for row in corpora.discourse:
        labels[row.id] |= rated_traits(row.spans)
    for row in corpora.language + corpora.summaries:
        labels[row.id] |= {head: score for head, score in row.scores.items() if head in UNITS}
    return {id_: {head: standardised(head, score) for head, score in scores.items()} for id_, scores in labels.items()}


def word_range(span: dict[str, Any], words: np.ndarray) -> tuple[int, int]:
    """The first word that a span touches, and the one after its last."""
    return int(np.searchsorted(words[:, 1], span["start"], "right")), int(np.searchsorted(words[:, 0], span["end"]))


def word_spans(spans: list[dict[str, Any]], words: np.ndarray) -> list[WordSpan]:
    return [(*word_range(span, words), span["label"]) for span in spans]


def word_targets(spans: list[dict[str, Any]], words: np.ndarray) -> np.ndarray:
    """[words, 4]: element, begins a span, ends a span, strength from -1 to 1 (NaN where unrated)."""
    targets = np.tile(np.array([OUTSIDE, 0, 0, np.nan], dtype=np.float32), (len(words), 1))
    for span in spans:
        first, stop = word_range(span, words)
        if first < stop:
            targets[first:stop, 0] = ELEMENTS.index(span["label"])
            targets[first, 1] = targets[stop - 1, 2] = 1
            if span.get("effectiveness"):
                targets[first:stop, 3] = STRENGTHS.index(span["effectiveness"]) - 1
    return targets
