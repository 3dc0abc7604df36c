"""Rows as CSV or XLSX, in which nobody's text can run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

import xlsxwriter

Rows = Iterable[Sequence[str | float]]


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def exact_csv(rows: Rows) -> bytes:
    """The byte order mark is how Excel knows that accents are UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def safe_csv(rows: Rows) -> bytes:
    return exact_csv([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def xlsx(rows: Rows) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Marks"), book.add_format({"bold": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(down, across, cell, None if down else bold)
        sheet.freeze_panes(1, 1)
        sheet.autofit(300)
    return out.getvalue()
