"""Fits the span decoder on the tagger's output for essays that the tagger was not trained on."""

from dataclasses import dataclass

import numpy as np
import xgboost

from ml.discourse.candidates import Candidates, list_candidates
from ml.discourse.decoder import Decoder, choose
from ml.encoders.tokens import word_offsets
from ml.evaluation.metrics import WordSpan, mean_of, span_f1
from ml.labels import ELEMENTS
from ml.training.corpora import Row
from ml.training.targets import word_spans

SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 6,
    "eta": 0.08,
    "subsample": 0.7,
    "colsample_bytree": 0.6,
    "min_child_weight": 20,
    "max_bin": 64,
}
ROUNDS = 150
SHARPNESS = 4  # a loose match takes words from its neighbours, so the ranker learns to want close ones
THRESHOLDS = np.arange(0.06, 0.4, 0.03).round(2)
CONFIDENCE_STEPS = 10


@dataclass(frozen=True)
class Tagged:
    row: Row
    candidates: Candidates
    true: list[WordSpan]

    def targets(self) -> np.ndarray:
        """0 for a candidate that matches no true span; else more the closer its edges are."""
        first, stop = self.candidates.first, self.candidates.stop
        best = np.zeros(len(first))
        for low, high, label in self.true:
            shared = np.minimum(stop, high) - np.maximum(first, low)
            matches = (self.candidates.label == ELEMENTS.index(label)) & (
                2 * shared >= np.maximum(stop - first, high - low)
            )
            best = np.maximum(best, matches * (0.5 + 0.5 * shared / (np.maximum(stop, high) - np.minimum(first, low))))
        return best

    def found(self, chances: np.ndarray, thresholds: np.ndarray) -> list[WordSpan]:
        each = self.candidates
        return [(each.first[i], each.stop[i], ELEMENTS[each.label[i]]) for i in choose(each, chances, thresholds)]


def tagged(row: Row, logits: np.ndarray) -> Tagged:
    words = word_offsets(row.text)
    return Tagged(row, list_candidates(row.text, words, logits), word_spans(row.spans, words))


def fit_ranker(essays: list[Tagged], seed: int) -> xgboost.Booster:
    features = np.concatenate([essay.candidates.features for essay in essays])
    targets = np.concatenate([essay.targets() for essay in essays])
    return xgboost.train({**SETTINGS, "seed": seed}, xgboost.DMatrix(features, targets**SHARPNESS), ROUNDS)


def calibration(ranked: list[tuple[Tagged, np.ndarray]], thresholds: np.ndarray) -> np.ndarray:
    """[2, steps]: the ranker's output, and how well the spans that it keeps at that output match true ones."""
    each = [
        np.column_stack([chances, essay.targets()])[choose(essay.candidates, chances, thresholds)]
        for essay, chances in ranked
    ]
    kept = np.concatenate(each)
    steps = [step.mean(0) for step in np.array_split(kept[kept[:, 0].argsort()], CONFIDENCE_STEPS) if len(step)]
    return np.maximum.accumulate([(0, 0), *steps, (1, 1)]).T.round(4)


def fit_decoder(essays: list[Tagged], seed: int) -> tuple[Decoder, dict[str, float]]:
    """Also returns F1 on the tuning prompts, each ranked by a model that saw none of its essays."""
    ranked: list[tuple[Tagged, np.ndarray]] = []
    for prompt in sorted({essay.row.prompt for essay in essays if essay.row.role == "tune"}):
        ranker = fit_ranker([essay for essay in essays if essay.row.prompt != prompt], seed)
        ranked += [(e, ranker.inplace_predict(e.candidates.features)) for e in essays if e.row.prompt == prompt]

    def f1(thresholds: np.ndarray) -> dict[str, float]:
        return span_f1((essay.found(chances, thresholds), essay.true) for essay, chances in ranked)

    thresholds = np.full(len(ELEMENTS), 0.2)
    for label in range(len(ELEMENTS)):
        trials = [np.where(np.arange(len(ELEMENTS)) == label, value, thresholds) for value in THRESHOLDS]
        thresholds = max(trials, key=lambda trial: mean_of(f1(trial)))
    return Decoder(fit_ranker(essays, seed), thresholds, calibration(ranked, thresholds)), f1(thresholds)
