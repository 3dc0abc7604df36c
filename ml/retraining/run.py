"""One retraining, from teachers' marks to a candidate and its report."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ml.bundle import Bundle
from ml.hat.model import Hats, hats_from_json
from ml.retraining.comparison import compare, shares_of_attention
from ml.retraining.evidence import Evidence, Example, Features, Progress, Tally, assignments_of, split
from ml.retraining.pooling import pooled_hat, predict

MOST_EXPLAINED = 300


Read = Callable[[Bundle, list[Example]], Features]  # through a bundle's encoders, without any that it declines


@dataclass(frozen=True)
class Model:
    bundle: Bundle
    retrained: Hats

    @cached_property
    def hats(self) -> Hats:
        return hats_from_json(self.bundle.read("hats.json")) | self.retrained


def telling(examples: list[Example]) -> list[Example]:
    """Without sets whose marks are all the same, such as marks for handing in."""
    kinds = Counter(own for own, _ in {(example.set, example.mark) for example in examples})
    return [example for example in examples if kinds[example.set] > 1]


def retrain(
    original: Bundle,
    live: Model,
    already_learned: Collection[str],
    evidence: Evidence,
    read: Read,
    progress: Progress,
    work: Path | None = None,
) -> tuple[Model, dict[str, Any]]:
    """Refits the `original` bundle's hats. Given a folder to `work` in, it fine-tunes the encoders too."""
    features = read(original, telling(evidence.examples))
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
    new, learned, remark = Model(original, refitted), assignments_of(parts.learn), ""

    if work:
        from ml.retraining.encoders import FineTuning  # imports torch

        tuning, unseen = FineTuning(original, work, progress), assignments_of(parts.compare)
        relabelled = [essay for essay in evidence.relabelled if essay.assignment not in unseen]
        tuning.teach_scorer(refitted, taught, features)
        remark, new = tuning.teach_tagger(relabelled), Model(tuning.sealed(), refitted)
    if new.bundle.id == live.bundle.id and live.retrained.keys() - refitted.keys():
        new, learned = Model(new.bundle, live.retrained | refitted), learned | set(already_learned)
    elif live.bundle.id != original.id or live.retrained.keys() - refitted.keys():
        remark += " It starts again from the installed models, and keeps nothing else that the live one learned."

    seen = [
        (model, features if model.bundle.id == original.id else read(model.bundle, held_out)) for model in (live, new)
    ]
    progress("Comparing with the live model", 0, 1)
    report = compare(held_out, *(predict(model.hats, held_out, own) for model, own in seen))
    [(commonest, _)] = families.most_common(1)
    shown = [example for example in held_out if example.set.family == commonest][-MOST_EXPLAINED:]
    return new, report | {
        "remark": remark.strip(),
        "attention": [shares_of_attention(model.hats[commonest], shown, own) for model, own in seen],
        "trained_on": len(taught),
        "learned_from": sorted(learned),
    }
