"""One file to its documents, by the parser that its content calls for. Runs in the parser process."""

from collections.abc import Callable

from scoring.intake import formats
from scoring.intake.documents import Document, Grid, Unreadable
from scoring.intake.grids import read_grids
from scoring.intake.limits import MAX_CHARACTERS, TOO_LONG, check_length
from scoring.intake.pdf import read_pdf
from scoring.intake.tables import read_essays
from scoring.intake.text import read_text
from scoring.intake.word import read_docx

_ZIP = b"PK\x03\x04"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # holds old Word files, and new ones that have a password


def parse(path: str, content: bytes) -> list[Document]:
    try:
        if formats.extension(path) in formats.TABLES:
            if content.startswith((_ZIP, _OFFICE_CONTAINER)):
                raise Unreadable("This is a spreadsheet that was renamed. Open it, save it as CSV and upload that.")
            return read_essays(content)
        text = _essay(path, content)
        if not text:
            raise Unreadable(formats.NO_TEXT)
        check_length(text)
        return [Document.of_file(path, text)]
    except Unreadable as error:
        reason = str(error)
    except MemoryError:
        reason = f"This file needs too much memory to read. {formats.ASK_FOR_COPY}"
    except Exception:  # the libraries report damage in many ways
        reason = formats.DAMAGED
    return [Document.of_file(path, reason=reason)]


def parse_grids(path: str, content: bytes) -> list[Grid] | str:
    """The file's tables, or the reason why they cannot be read."""
    try:
        return read_grids(path, content)
    except Unreadable as error:
        return str(error)
    except Exception:  # the libraries report damage in many ways
        return formats.DAMAGED_TABLE


PARSERS: dict[str, Callable[[str, bytes], object]] = {"documents": parse, "grids": parse_grids}


def _essay(path: str, content: bytes) -> str:
    # Students rename files to get them past an upload form, so the content outranks the name.
    suffix = formats.extension(path)
    if content.startswith(_OFFICE_CONTAINER):
        raise Unreadable(formats.PASSWORD if "EncryptedPackage".encode("utf-16-le") in content else formats.OLD_WORD)
    if content.startswith(b"{\\rtf"):
        raise Unreadable(formats.RICH_TEXT)
    if content.startswith(_ZIP):
        return read_docx(content)
    if content.startswith(b"%PDF-") or suffix == ".pdf":
        return read_pdf(content)
    if suffix == ".docx":
        raise Unreadable(formats.DAMAGED)
    if len(content) > 8 * MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    return read_text(content)
