"""Released feedback, with the essay under it, as a file."""

import io
from collections.abc import Callable
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.html import escape

from scoring.export.feedback import Line, as_html, as_plain_text, lines_of
from scoring.intake.normalise import clean_line
from scoring.services.sheets import Sheet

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
_MARGIN, _SIZE, _LEADING = 72, 11, 15  # points


def _whole(sheet: Sheet) -> list[Line]:
    return [Line(clean_line(str(sheet.essay))), *lines_of(sheet, with_essay=True)]


def as_docx(sheet: Sheet) -> bytes:
    body = "".join(
        '<w:p><w:pPr>{}</w:pPr><w:r><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>{}<w:sz w:val="24"/></w:rPr>'
        "<w:t>{}</w:t></w:r></w:p>".format(*_HEADING if line.is_heading else _BODY, escape(line.text))
        for line in _whole(sheet)
    )
    document = f'<w:document xmlns:w="{_FORMATS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        for name, xml in (_PACKAGE | {"word/document.xml": document}).items():
            package.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return out.getvalue()


def fits_a_pdf(sheet: Sheet) -> bool:
    """The fonts that every PDF reader has cover only Western letters."""
    text = "".join(line.text for line in _whole(sheet))
    return text.encode("cp1252", "ignore").decode("cp1252") == text


def as_pdf(sheet: Sheet) -> bytes:
    # Few classes need these, and they are slow to import.
    from reportlab.lib.pagesizes import letter
    from reportlab.lib.utils import simpleSplit
    from reportlab.pdfgen.canvas import Canvas

    canvas, (width, height) = Canvas(io.BytesIO(), letter), letter
    canvas.setTitle(sheet.essay.coursework.assignment.title)
    down = height - _MARGIN
    for text, is_heading in _whole(sheet):
        font = "Helvetica-Bold" if is_heading else "Helvetica"
        down -= _LEADING * (0.8 if is_heading else 0.3)
        for row in simpleSplit(text, font, _SIZE, width - 2 * _MARGIN):
            if down < _MARGIN + 2 * _LEADING * is_heading:
                canvas.showPage()
                down = height - _MARGIN
            canvas.setFont(font, _SIZE)
            canvas.drawString(_MARGIN, down, row)
            down -= _LEADING
    return bytes(canvas.getpdfdata())


WRITERS: dict[str, Callable[[Sheet], bytes]] = {
    ".docx": as_docx,
    ".pdf": as_pdf,
    **dict.fromkeys((".txt", ".md"), lambda sheet: as_plain_text(sheet).encode("utf-8-sig")),
    **dict.fromkeys((".html", ".htm"), lambda sheet: as_html(sheet).encode("utf-8-sig")),
}
