"""Lays spans, notes and anchors over an essay as HTML. The essay itself is always escaped."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from ml.analysis import Analysis, Note, Span
from ml.feedback.advice import Advice

TEACHER_WORDS = {"Concluding Statement": "Conclusion"}
STUDENT_WORDS = TEACHER_WORDS | {
    "Lead": "Opening",
    "Position": "Opinion",
    "Claim": "Reason",
    "Counterclaim": "Other side",
    "Rebuttal": "Your answer",
}

Stretch = TypeVar("Stretch", Span, Note)


def covering(stretches: Sequence[Stretch], offset: int) -> Stretch | None:
    i = bisect_right(stretches, offset, key=lambda stretch: stretch.start)
    return stretches[i - 1] if i and offset < stretches[i - 1].end else None


def element_class(label: str) -> str:
    return label.split()[0].lower()


def piece_html(text: str, start: int, end: int, notes: list[Note], steps: list[tuple[int, int, int]]) -> str:
    html = escape(text[start:end])
    if note := covering(notes, start):
        html = format_html('<span class="note {}" tabindex="0" data-note="{}">{}</span>', note.kind, note.message, html)
    for number, first, stop in steps:
        if first <= start < stop:
            anchor = format_html(' id="step-{}"', number) if start == first else ""
            html = format_html('<mark class="step-{}"{}>{}</mark>', number, anchor, html)
    return html


def annotate(text: str, found: Analysis | None, words: dict[str, str], advice: Sequence[Advice] = ()) -> SafeString:
    spans, notes = (found.spans, found.notes) if found else ([], [])
    steps = [
        (n, one.start, one.end) for n, one in enumerate(advice, 1) if one.start is not None and one.end is not None
    ]
    stretches = [(s.start, s.end) for s in spans] + [(n.start, n.end) for n in notes] + [step[1:] for step in steps]
    cuts = sorted({offset for stretch in stretches for offset in stretch})
    html = []
    for line in re.finditer(r"[^\n]+", text):
        inside = cuts[bisect_right(cuts, line.start()) : bisect_right(cuts, line.end() - 1)]
        html.append(f'<p data-at="{line.start()}">')
        for span, run in groupby(
            pairwise([line.start(), *inside, line.end()]), lambda piece: covering(spans, piece[0])
        ):
            inner = mark_safe("".join(piece_html(text, start, end, notes, steps) for start, end in run))
            if span:
                label = format_html('<b class="label">{}</b>', words.get(span.label, span.label))
                inner = format_html('<span class="element {}">{}{}</span>', element_class(span.label), label, inner)
            html.append(inner)
        html.append("</p>")
    return mark_safe("".join(html))
