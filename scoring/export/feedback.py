"""Released feedback as lines of text, and as HTML for a comment box."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.html import escape

from ml.feedback.advice import Advice
from scoring.intake.normalise import clean_line
from scoring.overlay import Remark
from scoring.services.sheets import Sheet, quotation

DISCLOSURE = "A computer suggested some notes. Your teacher decided your mark."


class Line(NamedTuple):
    text: str
    is_heading: bool = False


def _about(notes: list[Advice] | list[Remark], text: str) -> Iterator[str]:
    for one in notes:
        if quoted := quotation(one, text):
            yield f"“{quoted}”"
        yield one.text


def _mark(sheet: Sheet) -> Iterator[str]:
    if sheet.mark is not None:
        yield sheet.essay.coursework.assignment.rubric.in_words(sheet.given.values)
        yield f"In the gradebook: {sheet.in_gradebook}" * bool(sheet.in_gradebook)
    for level in sheet.levels:
        yield f"{level.criterion}: {level.mark}" * (len(sheet.levels) > 1)
        yield level.reached
        yield f"The next level: {level.above}" * bool(level.above)


def lines_of(sheet: Sheet, with_essay: bool = False) -> list[Line]:
    essay, feedback = sheet.essay, sheet.feedback
    sections = {
        "From your teacher": [sheet.comment],
        "What went well": _about([feedback.strength] if feedback.strength else [], essay.text),
        "Your next step": _about(feedback.steps[:1], essay.text),
        "More to try": _about(feedback.steps[1:], essay.text),
        "Your mark": _mark(sheet),
        "Your teacher's comments on your writing": _about(sheet.remarks, essay.text),
        "One thing to work on": [feedback.pattern],
        "Your writing": [essay.text] * with_essay,
    }
    lines = [Line(clean_line(f"{essay.coursework.assignment.title} (draft {essay.draft})"), True)]
    for heading, texts in sections.items():
        if body := [Line(line) for text in texts for line in map(clean_line, text.splitlines()) if line]:
            lines += [Line(heading, True), *body]
    return [*lines, Line(DISCLOSURE)]


def as_plain_text(sheet: Sheet) -> str:
    *lines, last = lines_of(sheet)
    return "\n".join([*("\n" * line.is_heading + line.text for line in lines), "", last.text]).lstrip()


def as_html(sheet: Sheet) -> str:
    """With no backslash or quotation mark, which Moodle's CSV reader takes for an escape when they meet."""
    lines = ((escape(line.text).replace("\\", "&#92;"), line.is_heading) for line in lines_of(sheet))
    return "".join(f"<p><strong>{text}</strong></p>" if is_heading else f"<p>{text}</p>" for text, is_heading in lines)
