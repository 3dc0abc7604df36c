"""PDF, through PDFium: the lines of each page and where they stand."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from statistics import mode

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from scoring.intake.documents import Unreadable
from scoring.intake.formats import ASK_FOR_COPY, DAMAGED, PASSWORD
from scoring.intake.layout import Line, Page, rebuild
from scoring.intake.limits import MAX_CHARACTERS, MAX_PDF_PAGES, TOO_LONG

Box = tuple[float, float, float, float]  # left, bottom, right, top

# PDFium puts U+0002 for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile("[^\r\n\x02]+\x02?")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def read_pdf(content: bytes) -> str:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        raise Unreadable(PASSWORD if error.err_code == raw.FPDF_ERR_PASSWORD else DAMAGED) from error
    with closing(document):
        if len(document) > MAX_PDF_PAGES:
            raise Unreadable(f"This PDF has more than {MAX_PDF_PAGES} pages. Ask the student for the essay alone.")
        pages = list(_pages(document))
    characters = "".join(line.text for page in pages for line in page.lines)
    if not characters:
        raise Unreadable(
            "This PDF has no text layer: it is a scan, a picture of text or blank. Ask the student for the typed file."
        )
    if len(_UNMAPPED.findall(characters)) > len(characters) / 5:
        raise Unreadable(f"The letters in this PDF are stored in a way that cannot be read as text. {ASK_FOR_COPY}")
    return rebuild(pages)


def _pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    characters = 0
    for number, page in enumerate(document, 1):
        with closing(page):
            layer = page.get_textpage()
            characters += layer.count_chars()
            if characters > 2 * MAX_CHARACTERS:
                raise Unreadable(TOO_LONG)
            result = _page(page, layer)
            # Scanner apps stamp a few typed words on each page, which must not be marked as the essay.
            if sum(len(line.text.split()) for line in result.lines) < 10 and _is_picture(page):
                raise Unreadable(
                    f"Page {number} of this PDF is a scan or a picture with no text layer. "
                    "Ask the student for the typed file."
                )
            yield result


def _is_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return area > 0.7 * page.get_width() * page.get_height()


def _page(page: pdfium.PdfPage, layer: pdfium.PdfTextPage) -> Page:
    angles = [raw.FPDFText_GetCharAngle(layer.raw, index) for index in range(0, layer.count_chars(), 10)]
    turns = mode([round(max(angle, 0) / (math.pi / 2)) % 4 for angle in angles] or [0])
    if page.get_rotation() != -90 * turns % 360:
        # PDFium scrambles the text of a page that is shown on its side.
        page.set_rotation(-90 * turns % 360)
        layer = page.get_textpage()
    # One at a time, because positions in the page's whole text need not be the characters' indices.
    text = "".join(map(chr, map(raw.FPDFText_GetUnicode, repeat(layer.raw), range(layer.count_chars()))))
    lines = [_line(layer, match, turns) for match in _LINE.finditer(text) if match[0].strip()]
    left, bottom, right, top = _upright(page.get_bbox(), turns)
    return Page(lines, left, bottom, right, top)


def _line(layer: pdfium.PdfTextPage, match: re.Match[str], turns: int) -> Line:
    text = match[0].strip()
    start = match.end() - len(match[0].lstrip())
    left, bottom, _, top = _box(layer, start, turns)
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(layer.raw, start, x, y)
    first_word = text.split()[0]
    words = _without_false_spaces(layer, text, start, turns).replace("\x02", "-")
    return Line(
        # Characters above U+FFFF can arrive in two halves.
        text=words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"),
        left=left,
        right=_box(layer, start + len(text) - 1, turns)[2],
        baseline=_upright((x.value, y.value, x.value, y.value), turns)[1],
        height=max(top - bottom, 1),
        first_word_width=_box(layer, start + len(first_word) - 1, turns)[2] - left,
    )


def _without_false_spaces(layer: pdfium.PdfTextPage, text: str, start: int, turns: int) -> str:
    """PDFium adds spaces between widely set letters: "H e re i s". They are narrower than any real space."""
    pieces = text.split()
    if sum(map(len, pieces)) > 2.5 * len(pieces):
        return text

    def false(index: int) -> bool:
        if raw.FPDFText_IsGenerated(layer.raw, index) != 1:
            return False
        _, bottom, right, top = _box(layer, index - 1, turns)
        return _box(layer, index + 1, turns)[0] - right < 0.15 * (top - bottom)

    return "".join(character for index, character in enumerate(text, start) if not false(index))


def _box(layer: pdfium.PdfTextPage, index: int, turns: int) -> Box:
    return _upright(layer.get_charbox(index, loose=True), turns)


def _upright(box: Box, turns: int) -> Box:
    """The box as seen once the page is turned so that its text runs from left to right."""
    left, bottom, right, top = box
    for _ in range(turns):
        left, bottom, right, top = -top, left, -bottom, right
    return left, bottom, right, top
