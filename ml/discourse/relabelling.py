"""Lays a teacher's corrections over the elements that the tagger found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ml.analysis import Span


class Correction(NamedTuple):
    start: int
    end: int
    label: str  # one of ml.labels.ELEMENTS, or "" for a stretch that is none of them


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the space at either edge, and with the rest of any word that is cut. Empty where there is no word."""
    stretch = text[start:end]
    if not stretch.strip():
        return start, start
    start, end = end - len(stretch.lstrip()), start + len(stretch.rstrip())
    while start and not text[start - 1].isspace():
        start -= 1
    while end < len(text) and not text[end].isspace():
        end += 1
    return start, end


def relabel(text: str, spans: Sequence[Span], corrections: Iterable[Correction]) -> list[Span]:
    """In the essay's order, with none overlapping. A later correction overrules an earlier one."""
    kept = list(spans)
    for start, end, label in corrections:
        start, end = whole_words(text, start, end)
        if start == end:
            continue
        touched = [span for span in kept if span.start < end and start < span.end]
        rests = [(span, *rest) for span in touched for rest in ((span.start, start), (end, span.end))]
        trimmed = [(span, *whole_words(text, first, stop)) for span, first, stop in rests]
        kept = [span for span in kept if span not in touched] + [Span(start, end, label, 1, 0)] * bool(label)
        kept += [
            replace(span, start=max(first, span.start), end=min(stop, span.end))
            for span, first, stop in trimmed
            if first < stop
        ]
    return sorted(kept, key=lambda span: span.start)
