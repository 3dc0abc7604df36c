"""Everything that is found in an essay before the hat weighs it."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ml.analysis import Declined, Flag, Note, Span
from ml.context import Context
from ml.discourse.decoder import Decoder
from ml.encoders.reading import Encoders, Started, Text
from ml.encoders.tokens import word_offsets
from ml.encoders.word_vectors import shipped_vectors
from ml.hat.measures import discourse_measures, language_measures
from ml.language.notes import Proofreader
from ml.language.pipeline import load_pipeline
from ml.names import Disguised, Names
from ml.screening import Screener, copied_share, copied_stretches, reason_to_decline

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True)
class Observation:
    features: dict[str, float]
    spans: list[Span]
    notes: list[Note]
    flags: list[Flag]
    sentences: list[tuple[int, int]]
    copied: list[tuple[int, int]]


@dataclass(frozen=True)
class InFlight:
    disguised: Disguised
    context: Context
    scorer: Started
    tagger: Started | None


class LanguageTools(NamedTuple):
    nlp: Language
    proofreader: Proofreader
    screener: Screener
    names: Names


@lru_cache(maxsize=1)
def language_tools(cache: Path, spacy_model: str) -> LanguageTools:
    """Shared by every set of encoders in the process."""
    proofreader = Proofreader()
    screener, names = Screener(proofreader), Names(shipped_vectors(), proofreader.dictionary)
    return LanguageTools(load_pipeline(cache, spacy_model), proofreader, screener, names)


class Observer:
    def __init__(self, encoders: Encoders, decoder: Decoder, cache: Path, spacy_model: str = "") -> None:
        self.encoders, self.decoder = encoders, decoder
        self.nlp, self.proofreader, self.screener, self.names = language_tools(cache, spacy_model)

    def observe(self, texts: Iterable[Text]) -> Iterator[Observation | Declined]:
        """One result for each text, in order. The networks run ahead while spaCy parses."""
        waiting, ahead, size = iter(texts), deque[InFlight | Declined](), self.encoders.runtime.batch_size
        while True:
            while len(ahead) <= size + 2 and (batch := list(islice(waiting, size))):
                ahead.extend(self.start(batch))
            if not ahead:
                return
            essay = ahead.popleft()
            yield essay if isinstance(essay, Declined) else self.finish(essay)

    def start(self, texts: list[Text]) -> list[InFlight | Declined]:
        reasons = [reason_to_decline(text, self.proofreader.is_word) for text, _ in texts]
        essays = [(self.names.disguise(text, context), context) for text, context in texts]
        scorable = [(one.text, context) for (one, context), reason in zip(essays, reasons, strict=True) if not reason]
        tagged = iter(self.encoders.start("tagger", [one for one in scorable if one[1].family == "essay"]))
        scored = iter(self.encoders.start("scorer", scorable))
        return [
            Declined(reason)
            if reason
            else InFlight(one, context, next(scored), next(tagged) if context.family == "essay" else None)
            for (one, context), reason in zip(essays, reasons, strict=True)
        ]

    def finish(self, essay: InFlight) -> Observation:
        text, (doc, nameless) = essay.disguised.original, essay.disguised.parse(self.nlp)
        notes, copied = self.proofreader.notes(doc, essay.context), copied_stretches(text, essay.context)
        features = language_measures(text, nameless, notes, self.proofreader.dictionary)
        features["copied_share"] = copied_share(text, copied)
        spans = []
        if essay.tagger:
            spans = self.decoder.decode(text, word_offsets(text), essay.tagger.word_logits())
            features |= discourse_measures(text, spans)
        printed = ([token for token in sentence if not token.is_space] for sentence in doc.sents)
        return Observation(
            features=features | essay.scorer.heads(),
            spans=spans,
            notes=notes,
            flags=self.screener.flags(text, essay.context, copied),
            sentences=[(tokens[0].idx, tokens[-1].idx + len(tokens[-1])) for tokens in printed if tokens],
            copied=copied,
        )
