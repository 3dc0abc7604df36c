"""Released feedback as text, as HTML for a comment box, and as a Word file."""

import io
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.html import escape

from ml.feedback.advice import Advice
from scoring.intake.normalise import clean_line
from scoring.overlay import Remark
from scoring.services.sheets import Sheet, quotation

DISCLOSURE = "A computer suggested some notes. Your teacher decided your mark."
_FORMATS = "http://schemas.openxmlformats.org"
_PACKAGE = {
    "[Content_Types].xml": f'<Types xmlns="{_FORMATS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_FORMATS}/package/2006/relationships"><Relationship Id="r1" '
    f'Type="{_FORMATS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>',
}
_HEADING = '<w:keepNext/><w:spacing w:before="240" w:after="80"/><w:outlineLvl w:val="0"/>', "<w:b/>"
_BODY = '<w:spacing w:after="120"/>', ""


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
        yield sheet.mark + f" out of {sheet.out_of}" * bool(sheet.out_of)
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
    lines = [Line(clean_line(f"{essay.coursework.assignment.title}, draft {essay.draft}"), True)]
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


def as_docx(sheet: Sheet) -> bytes:
    body = "".join(
        '<w:p><w:pPr>{}</w:pPr><w:r><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>{}<w:sz w:val="24"/></w:rPr>'
        "<w:t>{}</w:t></w:r></w:p>".format(*_HEADING if line.is_heading else _BODY, escape(line.text))
        for line in [Line(clean_line(str(sheet.essay))), *lines_of(sheet, with_essay=True)]
    )
    document = f'<w:document xmlns:w="{_FORMATS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        for name, xml in (_PACKAGE | {"word/document.xml": document}).items():
            package.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return out.getvalue()
