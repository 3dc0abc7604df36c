"""The one way from text to analysis, shared by the worker and the commands."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

from ml.analysis import Analysis, Declined
from ml.bundle import Bundle
from ml.discourse.decoder import Decoder
from ml.encoders.reading import Encoders, Runtime, Text, best_runtime
from ml.hat.model import Hats, hats_from_json
from ml.labels import SUMMARY_HEADS, USUAL_SUMMARY
from ml.observer import Observer


def content_and_wording(rated: dict[str, float]) -> dict[str, float]:
    return {head: round(min(max(USUAL_SUMMARY + rated[head], 1), 6), 2) for head in SUMMARY_HEADS}


class Analyser:
    def __init__(self, bundle: Bundle, cache: Path, spacy_model: str = "", runtime: Runtime | None = None) -> None:
        bundle.verify()
        self.bundle = bundle
        self.encoders = Encoders(bundle, runtime or best_runtime(bundle, cache))
        self.observer = Observer(self.encoders, Decoder.from_json(bundle.read("decoder.json")), cache, spacy_model)
        self.hats = hats_from_json(bundle.read("hats.json"))

    def analyse(self, texts: Iterable[Text], retrained: Hats | None = None) -> Iterator[Analysis | Declined]:
        """One result for each text, in order. A school's `retrained` hats stand in for the bundle's own."""
        hats = self.hats | (retrained or {})
        ahead, behind = tee(texts)
        for found, (_, context) in zip(self.observer.observe(ahead), behind, strict=True):
            if isinstance(found, Declined):
                yield found
                continue
            hat = hats[context.family]
            base, parts = hat.explain(found.features)
            weighed = base + sum(parts.values()), base, parts, hat.error, hat.traits(found.features)
            has_passage = context.needs_passage and context.passage.strip()
            rated = content_and_wording(hats["summary"].rated(found.features)) if has_passage else {}
            yield Analysis(*weighed, **vars(found), against_passage=rated)
