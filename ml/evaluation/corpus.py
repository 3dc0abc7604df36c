"""Measures a bundle against the human labels of corpus rows, through the code that users run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
from tqdm import tqdm

from ml.analyser import Analyser
from ml.encoders.reading import Encoders
from ml.encoders.tokens import word_offsets
from ml.evaluation.figures import evaluate
from ml.evaluation.metrics import mean_of, qwk_by_prompt, span_f1, spans_match
from ml.evaluation.sample import Essay, Protocol, Sample
from ml.feedback.rating import rating
from ml.labels import STRENGTHS
from ml.names import Names
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import learn_standard
from ml.training.corpora import Row
from ml.training.targets import word_spans

TAGGED_TOGETHER = 32


def rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(figure, 3) for name, figure in figures.items()}


def mark_figures(rows: list[Row], essays: list[Profile]) -> dict[str, Any]:
    """On the six-point rubric, with no marks from the teacher."""
    marks, suggest = np.array([row.scores["overall"] for row in rows]), learn_standard(Scale()).suggest
    suggested, low, high = np.array([(one.mark, *one.range) for one in suggest(essays)]).T
    by_prompt = qwk_by_prompt([row.prompt for row in rows], marks, suggested)
    return {
        "essays": len(rows),
        "qwk": round(mean_of(by_prompt), 3),
        "qwk_by_prompt": rounded(by_prompt),
        "in_range": round(float(np.mean((low <= marks) & (marks <= high))), 3),
    }


def span_figures(essays: int, by_label: dict[str, float]) -> dict[str, Any]:
    return {"essays": essays, "macro_f1": round(mean_of(by_label), 3), "f1_by_label": rounded(by_label)}


def sample_of(rows: list[Row]) -> Sample:
    essays = [Essay(row.id, row.prompt, row.text, row.context, row.scores["overall"]) for row in rows]
    return Sample(essays, {row.prompt: Scale() for row in rows})


def evaluate_marks(analyser: Analyser, rows: list[Row]) -> dict[str, Any]:
    return evaluate(analyser, sample_of(rows), Protocol())


def word_logits(encoders: Encoders, names: Names, rows: list[Row]) -> Iterator[np.ndarray]:
    for first in tqdm(range(0, len(rows), TAGGED_TOGETHER), "tagging", unit_scale=TAGGED_TOGETHER, mininterval=5):
        own = rows[first : first + TAGGED_TOGETHER]
        texts = [(names.disguise(row.text, row.context).text, row.context) for row in own]
        yield from (essay.word_logits() for essay in encoders.start("tagger", texts))


def evaluate_spans(analyser: Analyser, rows: list[Row]) -> dict[str, Any]:
    """`strengths` counts, for each word on the marking page, how people rated the spans that were rightly found."""
    pairs, rated = [], Counter[tuple[str, str]]()
    for logits, row in zip(word_logits(analyser.encoders, analyser.observer.names, rows), rows, strict=True):
        words = word_offsets(row.text)
        spans = analyser.observer.decoder.decode(row.text, words, logits)
        found, true = word_spans(list(map(asdict, spans)), words), word_spans(row.spans, words)
        pairs.append((found, true))
        rated.update(
            (word, given["effectiveness"])
            for span, one in zip(spans, found, strict=True)
            for given, other in zip(row.spans, true, strict=True)
            if given.get("effectiveness") and spans_match(one, other) and (word := rating(span, row.context.kind))
        )
    strengths = {word: {given: rated[word, given] for given in STRENGTHS} for word, _ in sorted(rated)}
    return span_figures(len(rows), span_f1(pairs)) | {"strengths": strengths}
