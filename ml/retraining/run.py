"""One retraining, from teachers' marks to a candidate and its report."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ml.analysis import Span
from ml.bundle import Bundle
from ml.evaluation.metrics import spans_match
from ml.hat.model import Hats, hats_from_json
from ml.retraining.comparison import compare, shares_of_attention
from ml.retraining.evidence import Evidence, Example, Features, Progress, Relabelled, Tally, assignments_of, split
from ml.retraining.pooling import places_by_set, pooled_hat

MOST_EXPLAINED = 300


class Reader(Protocol):
    """Puts essays through a bundle's encoders. Those that it declines are left out."""

    def features(self, bundle: Bundle, examples: list[Example]) -> Features: ...
    def spans(self, bundle: Bundle, essays: list[Relabelled]) -> list[list[Span]]: ...


@dataclass(frozen=True)
class Model:
    bundle: Bundle
    retrained: Hats

    @property
    def hats(self) -> Hats:
        return hats_from_json(self.bundle.read("hats.json")) | self.retrained

    def qualities(self, examples: list[Example], features: Features) -> np.ndarray:
        hats, result = self.hats, np.zeros(len(examples))
        for places in places_by_set(examples):
            result[places] = hats[examples[places[0]].set.family].predict([features[examples[i]] for i in places])
        return result


def corrections_found(essays: list[Relabelled], found: list[list[Span]]) -> str:
    """The share of teachers' corrected elements that a tagger finds by itself."""
    hits = [
        any(spans_match((span.start, span.end, span.label), correction) for span in spans)
        for essay, spans in zip(essays, found, strict=True)
        for correction in essay.corrections
        if correction.label
    ]
    return f"{sum(hits)} of {len(hits)}"


def retrain(
    original: Bundle,
    live: Model,
    already_learned: Collection[str],
    evidence: Evidence,
    reader: Reader,
    progress: Progress,
    work: Path | None = None,
) -> tuple[Model, dict[str, Any]]:
    """Refits the `original` bundle's hats. Given a folder to `work` in, it fine-tunes the encoders too."""
    features = reader.features(original, evidence.examples)
    counts = Counter((example.set, example.is_changed) for example in features)
    tallies = {one: Tally(counts[one, False], counts[one, True], evidence.accepted.get(one, 0)) for one, _ in counts}
    parts = split(tallies, already_learned)
    taught = [example for example in features if example.set in parts.learn]
    held_out = [
        example
        for example in features
        if example.set in parts.compare and (tallies[example.set].changes_are_typical or not example.is_changed)
    ]

    hats, families = hats_from_json(original.read("hats.json")), Counter(one.set.family for one in taught)
    refitted = {}
    for done, family in enumerate(families):
        progress("Refitting the hat", done, len(families))
        refitted[family] = pooled_hat(hats[family], [one for one in taught if one.set.family == family], features)
    new, learned, span_figures = Model(original, refitted), assignments_of(parts.learn), []

    if work:
        from ml.retraining.encoders import fine_tune  # imports torch

        unseen, essays = assignments_of(parts.compare), evidence.relabelled
        lessons = [essay for essay in essays if essay.assignment not in unseen]
        new = Model(fine_tune(original, work, refitted, taught, features, lessons, progress), refitted)
        learned |= {essay.assignment for essay in lessons}
        if tests := [essay for essay in essays if essay.assignment in unseen]:
            found = (corrections_found(tests, reader.spans(model.bundle, tests)) for model in (live, new))
            span_figures = [["Teachers' corrected parts that it finds", *found]]

    seen = [
        (model, features if model.bundle.id == original.id else reader.features(model.bundle, held_out))
        for model in (live, new)
    ]
    progress("Comparing with the live model", 0, 1)
    report = compare(held_out, *(model.qualities(held_out, own) for model, own in seen))
    [(commonest, _)] = families.most_common(1)
    shown = [example for example in held_out if example.set.family == commonest][-MOST_EXPLAINED:]
    return new, report | {
        "figures": report["figures"] + span_figures,
        "attention": [shares_of_attention(model.hats[commonest], shown, own) for model, own in seen],
        "trained_on": len(taught),
        "learned_from": sorted(learned),
    }
