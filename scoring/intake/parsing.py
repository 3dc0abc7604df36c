"""One file to its documents, by the parser that its content calls for. Runs in the parser process.

Each format's library is imported when first needed, since a class seldom brings more than two formats.
"""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from zipfile import ZipFile

from scoring.intake import formats
from scoring.intake.documents import Document, Grid, Unreadable
from scoring.intake.essay_table import read_essays, read_sheets
from scoring.intake.grids import read_grids, sheets
from scoring.intake.limits import MAX_CHARACTERS, MAX_XML_BYTES, TOO_LONG, check_length
from scoring.intake.text import decode, read_text
from scoring.intake.webpage import read_page

_ZIP = b"PK\x03\x04"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # holds old Office files, and new ones that have a password
_PAGE_START = re.compile(rb"(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body|meta)\b", re.IGNORECASE)
_OTHER_MARKUP = (b"<?xml", b"MIME-Version:")  # Word's XML and single-file web pages, often named .doc
_TAG = re.compile(rb"<[a-zA-Z/!][^<>]*>")


def parse(path: str, content: bytes) -> list[Document]:
    is_table = formats.extension(path) in (*formats.TABLES, *formats.SPREADSHEETS)
    try:
        return _table(path, content) if is_table else [_essay(path, content)]
    except Unreadable as error:
        reason = str(error)
    except MemoryError:
        advice = "Upload it in smaller parts." if is_table else formats.ASK_FOR_COPY
        reason = f"This file needs too much memory to read. {advice}"
    except Exception:  # the libraries report damage in many ways
        reason = formats.DAMAGED_TABLE if is_table else formats.DAMAGED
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


def _table(path: str, content: bytes) -> list[Document]:
    # Many sites name their tab-separated exports .xls.
    if content.startswith((_ZIP, _OFFICE_CONTAINER)) or formats.extension(path) in (".xlsx", ".ods"):
        return read_sheets(path, sheets(content))
    return read_essays(content)


def _essay(path: str, content: bytes) -> Document:
    # Students rename files to get them past an upload form, so the content outranks the name.
    suffix = formats.extension(path)
    start = content[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # in any encoding
    text = student = ""
    if content.startswith(_OFFICE_CONTAINER):
        text = _old_office(content)
    elif content.startswith(_ZIP):
        text = _package(content)
    elif start.startswith(b"{\\rtf"):
        from scoring.intake.rich_text import read_rtf

        text = read_rtf(content[content.index(b"{") :])
    elif _PAGE_START.match(start) or (suffix in formats.WEB_PAGES and _TAG.search(content[:MAX_CHARACTERS])):
        if len(content) > MAX_XML_BYTES:
            raise Unreadable(TOO_LONG)
        text, student = read_page(path, decode(content))
    elif start.startswith(b"%PDF-") or suffix == ".pdf":
        from scoring.intake.pdf import read_pdf

        text = read_pdf(content)
    elif suffix in (".docx", ".odt") or start.startswith(_OTHER_MARKUP):
        raise Unreadable(formats.DAMAGED)
    else:
        text = _plain(suffix, content)
    if not text:
        raise Unreadable(formats.NO_TEXT)
    formats.check_not_link(text)
    check_length(text)
    return replace(Document.of_file(path, text), student=student)


def _old_office(content: bytes) -> str:
    from scoring.intake.old_word import read_doc

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise Unreadable(formats.PASSWORD)
    return read_doc(content)


def _package(content: bytes) -> str:
    with ZipFile(io.BytesIO(content)) as package:
        names = package.namelist()
        if "META-INF/manifest.xml" in names:
            from scoring.intake.open_document import read_odt

            return read_odt(package)
    if any(name.endswith(("Document.iwa", "Index.zip", "buildVersionHistory.plist")) for name in names):
        raise Unreadable(formats.APPLE_PAGES)
    from scoring.intake.word import read_docx

    return read_docx(content)


def _plain(suffix: str, content: bytes) -> str:
    if len(content) > 8 * MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    if suffix in formats.MARKDOWN:
        from scoring.intake.markdown import markdown_text

        return markdown_text(decode(content))
    return read_text(content)
