"""Lays spans, notes and anchors over an essay as HTML. The essay itself is always escaped."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from ml.analysis import Analysis, Note, Span
from ml.feedback.advice import Advice
from scoring.overlay import Remark

TEACHER_WORDS = {"Concluding Statement": "Conclusion"}
STUDENT_WORDS = TEACHER_WORDS | {
    "Lead": "Opening",
    "Position": "Opinion",
    "Claim": "Reason",
    "Counterclaim": "Other side",
    "Rebuttal": "Your answer",
}

Anchor = tuple[str, int, int, int]  # "step", "remark" or "copied", its number, start and end


def covering[Stretch: (Span, Note)](stretches: Sequence[Stretch], offset: int) -> Stretch | None:
    i = bisect_right(stretches, offset, key=lambda stretch: stretch.start)
    return stretches[i - 1] if i and offset < stretches[i - 1].end else None


def element_class(label: str) -> str:
    return label.split()[0].lower()


def piece_html(text: str, start: int, end: int, notes: list[Note], anchors: list[Anchor]) -> str:
    html = escape(text[start:end])
    if note := covering(notes, start):
        html = format_html(
            '<span class="note {}" tabindex="0" data-start="{}" data-end="{}" data-note="{}">{}</span>',
            *(note.kind, note.start, note.end, note.message, html),
        )
    for kind, number, first, stop in anchors:
        if first <= start < stop:
            name = format_html(' id="{}-{}"', kind, number) if start == first and kind == "step" else ""
            html = format_html('<mark class="{} {}-{}"{}>{}</mark>', kind, kind, number, name, html)
    numbers = [number for kind, number, _, stop in anchors if kind == "remark" and stop == end]
    return html + "".join(format_html('<sup class="printed">{}</sup>', number) for number in numbers)


def label_html(name: str, rating: str | None) -> SafeString:
    """The rating stands inside the label, which scripts leave out when they count the essay's characters."""
    rated = format_html(' <span class="rating {0}">{0}</span>', rating) if rating else ""
    return format_html('<b class="label printed">{}{}</b>', name, rated)


def annotate(
    text: str,
    found: Analysis | None,
    words: dict[str, str],
    steps: Sequence[Advice] = (),
    remarks: Sequence[Remark] = (),
    copied: Sequence[tuple[int, int]] = (),
    ratings: Mapping[Span, str] | None = None,
) -> SafeString:
    spans, notes = (found.spans, found.notes) if found else ([], [])
    anchors = [("step", n, one.start, one.end) for n, one in enumerate(steps, 1) if one.start is not None and one.end]
    anchors += [("remark", n, one.start, one.end) for n, one in enumerate(remarks, 1)]
    anchors += [("copied", n, *stretch) for n, stretch in enumerate(copied, 1)]
    stretches = [(s.start, s.end) for s in spans] + [(n.start, n.end) for n in notes] + [one[2:] for one in anchors]
    cuts = sorted({offset for stretch in stretches for offset in stretch})
    html = []
    for line in re.finditer(r"[^\n]+", text):
        inside = cuts[bisect_right(cuts, line.start()) : bisect_right(cuts, line.end() - 1)]
        html.append(f'<p data-at="{line.start()}">')
        for span, run in groupby(
            pairwise([line.start(), *inside, line.end()]), lambda piece: covering(spans, piece[0])
        ):
            inner = mark_safe("".join(piece_html(text, start, end, notes, anchors) for start, end in run))
            if span:
                label = label_html(words.get(span.label, span.label), ratings.get(span) if ratings else None)
                inner = format_html('<span class="element {}">{}{}</span>', element_class(span.label), label, inner)
            html.append(inner)
        html.append("</p>")
    return mark_safe("".join(html))
