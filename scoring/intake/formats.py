"""Which files are read, judged by name and size alone, and what to ask for in place of the others."""

import re
from pathlib import PurePosixPath

from scoring.intake.documents import Unreadable
from scoring.intake.limits import MAX_FILE_BYTES, MAX_UPLOAD_BYTES, MB

WEB_PAGES = (".html", ".htm")
MARKDOWN = (".md", ".markdown")
ESSAYS = (".docx", ".doc", ".odt", ".rtf", ".pdf", *WEB_PAGES, ".txt", *MARKDOWN)
TABLES = (".csv", ".tsv")
SPREADSHEETS = (".xlsx", ".xls", ".ods")
WITH_TABLES = (*SPREADSHEETS, *TABLES, ".docx")
ARCHIVE = ".zip"
ACCEPTED = (*ESSAYS, *TABLES, *SPREADSHEETS, ARCHIVE)
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_OTHER_SPREADSHEETS = (".numbers",)
# Files that hold a class's work, and so are named after no one student.
BUNDLES = (ARCHIVE, *_OTHER_ARCHIVES, *TABLES, *SPREADSHEETS, *_OTHER_SPREADSHEETS)

ASK_FOR_COPY = "Ask the student for a copy saved as Word (.docx) or PDF."
DAMAGED = f"This file is damaged, or is not the kind of file that its name says. {ASK_FOR_COPY}"
DAMAGED_TABLE = "This file is damaged or locked, or is not the kind of file that its name says. Save it again."
PASSWORD = "This file is password-protected. Ask the student for a copy without the password."
NO_TEXT = (
    "This file has no essay text: it is blank, or has only a header and a footer. "
    "Ask the student whether they handed in the right one."
)
PICTURES_ONLY = "This document holds pictures but no essay text. Ask the student for the typed file."
APPLE_PAGES = "This is an Apple Pages file. Ask the student for an export to Word or PDF."
LINK = f"This is a link to a document, not the document itself. {ASK_FOR_COPY}"

_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_REFUSALS = {
    ".pages": APPLE_PAGES,
    ".gdoc .url .webloc .lnk": LINK,
    ".jpg .jpeg .png .gif .heic .webp .bmp .tif .tiff": "This is a picture. Ask the student for the typed file.",
    " ".join(_OTHER_SPREADSHEETS): "This is an Apple Numbers file. Export it to Excel or CSV and upload that.",
    " ".join(_OTHER_ARCHIVES): "This kind of archive cannot be opened. Unpack it and upload the files, or a ZIP.",
}


def extension(path: str) -> str:
    return PurePosixPath(path.strip()).suffix.lower()


def check_not_link(text: str) -> None:
    """Students paste a document's address where its text was asked for."""
    if _ADDRESS.fullmatch(text):
        raise Unreadable(LINK)


def check_file(path: str, size: int) -> None:
    """Refuse what need not be opened at all."""
    suffix = extension(path)
    if suffix not in ACCEPTED:
        reasons = (reason for suffixes, reason in _REFUSALS.items() if suffix in suffixes.split())
        raise Unreadable(next(reasons, f"This kind of file cannot be read. {ASK_FOR_COPY}"))
    if suffix in ESSAYS:
        if size == 0:
            raise Unreadable("This file is empty. Ask the student to hand it in again.")
        if size > MAX_FILE_BYTES:
            raise Unreadable(f"This file is over {MAX_FILE_BYTES // MB} MB. Ask for a copy without the pictures.")
    elif size == 0:
        raise Unreadable("This file is empty. Download or save it again.")
    elif size > MAX_UPLOAD_BYTES:
        raise Unreadable(f"This file is over {MAX_UPLOAD_BYTES // MB} MB. Upload it in smaller parts.")
