"""The tables in a spreadsheet, a Word document or a CSV, as rows of text. Runs in the parser process."""

import csv
import io
from collections import Counter
from html.parser import HTMLParser
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from scoring.intake import formats
from scoring.intake.documents import Grid, Unreadable
from scoring.intake.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from scoring.intake.text import decode

_DELIMITER_SEARCH_ROWS = 200
_TOO_LARGE = f"This table has more than {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns. Send a part of it."


def read_grids(path: str, content: bytes) -> list[Grid]:
    suffix = formats.extension(path)
    if suffix in formats.SPREADSHEETS:
        grids = list(sheets(content).values())
    elif suffix == ".docx":
        from scoring.intake.word import docx_to_html  # slow to import

        tables = _Tables()
        tables.feed(docx_to_html(content))
        grids = tables.found
    else:
        grids = [_delimited(decode(content))]
    return [_checked(grid) for grid in grids]


def sheets(content: bytes) -> dict[str, Grid]:
    """The sheets that are not hidden, by name."""
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as package:
            if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(_TOO_LARGE)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError as error:
        raise Unreadable("This spreadsheet is password-protected. Save a copy without the password.") from error
    shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    return {name: _checked(_cells(book.get_sheet_by_name(name))) for name in shown}


def _cells(sheet: CalamineSheet) -> Grid:
    rows = sheet.to_python(skip_empty_area=False, nrows=MAX_ROWS + 1)
    # Whole numbers arrive as floats.
    return [[f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def _checked(grid: Grid) -> Grid:
    if len(grid) > MAX_ROWS or max(map(len, grid), default=0) > MAX_COLUMNS:
        raise Unreadable(_TOO_LARGE)
    return grid


def _delimited(text: str) -> Grid:
    """Split by the separator that gives the most rows of one width."""

    def rows(delimiter: str, most: int) -> Grid:
        return list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True), most))

    def evenness(delimiter: str) -> int:
        widths = Counter(len(row) for row in rows(delimiter, _DELIMITER_SEARCH_ROWS) if len(row) > 1)
        return max(widths.values(), default=0)

    return rows(max("\t;|,", key=evenness), MAX_ROWS + 1)


class _Tables(HTMLParser):
    """A merged cell's text stands in its first place, and the others are empty, as in a spreadsheet."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Grid] = []
        self.depth = 0
        self.covered: set[tuple[int, int]] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.depth += tag == "table"
        if self.depth != 1:
            return
        if tag == "table":
            self.found.append([])
            self.covered = set()
        elif tag == "tr":
            self.found[-1].append([])
        elif tag in ("td", "th"):
            at, row = len(self.found[-1]), self.found[-1][-1]
            while (at, len(row)) in self.covered:
                row.append("")
            down, across = (min(int(dict(attrs).get(span) or 1), MAX_COLUMNS) for span in ("rowspan", "colspan"))
            self.covered |= {(at + i, len(row) + j) for i in range(down) for j in range(across)}
            row.append("")
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "li"):
            self.handle_data("\n")
        self.depth -= tag == "table"

    def handle_data(self, data: str) -> None:
        if self.depth and self.found[-1] and self.found[-1][-1]:
            self.found[-1][-1][-1] += data
