"""Which files are read, judged by name and size alone, and what to ask for in place of the others."""

from pathlib import PurePosixPath

from scoring.intake.documents import Unreadable
from scoring.intake.limits import MAX_FILE_BYTES, MAX_UPLOAD_BYTES, MB

ESSAYS = (".docx", ".pdf", ".txt", ".md")
TABLES = (".csv", ".tsv")
SPREADSHEETS = (".xlsx", ".xls", ".ods")
WITH_TABLES = (*SPREADSHEETS, *TABLES, ".docx")
ARCHIVE = ".zip"
ACCEPTED = (*ESSAYS, *TABLES, ARCHIVE)
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_OTHER_SPREADSHEETS = (".numbers",)
# Files that hold a class's work, and so are named after no one student.
BUNDLES = (ARCHIVE, *_OTHER_ARCHIVES, *TABLES, *SPREADSHEETS, *_OTHER_SPREADSHEETS)

ASK_FOR_COPY = "Ask the student for a copy saved as Word (.docx) or PDF."
OLD_WORD = f"This is an old Word file (.doc). {ASK_FOR_COPY}"
RICH_TEXT = f"This is a Rich Text file. {ASK_FOR_COPY}"
DAMAGED = f"This file is damaged, or is not the kind of file that its name says. {ASK_FOR_COPY}"
DAMAGED_TABLE = "This file is damaged or locked, or is not the kind of file that its name says. Save it again."
PASSWORD = "This file is password-protected. Ask the student for a copy without the password."
NO_TEXT = "This file has no essay text. Ask the student whether they handed in the right one."

_REFUSALS = {
    ".doc": OLD_WORD,
    ".rtf": RICH_TEXT,
    ".odt": f"This is an OpenDocument file. {ASK_FOR_COPY}",
    ".pages": "This is an Apple Pages file. Ask the student for an export to Word or PDF.",
    ".gdoc .url .webloc .lnk": f"This is a link to a document, not the document itself. {ASK_FOR_COPY}",
    ".jpg .jpeg .png .gif .heic .webp .bmp .tif .tiff": "This is a picture. Ask the student for the typed file.",
    ".xlsx .xls .ods .numbers": "This is a spreadsheet. Save it as CSV, with the columns id and text, and upload that.",
    " ".join(_OTHER_ARCHIVES): "This kind of archive cannot be opened. Unpack it and upload the files, or a ZIP.",
}


def extension(path: str) -> str:
    return PurePosixPath(path.strip()).suffix.lower()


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
