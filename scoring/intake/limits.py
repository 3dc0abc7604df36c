"""The limits on what is read, each well above what a real class brings."""

from zipfile import ZipFile

from scoring.intake.documents import Unreadable

MB = 1024 * 1024

MAX_FILE_BYTES = 50 * MB  # one essay, with its photographs
MAX_UPLOAD_BYTES = 250 * MB  # one ZIP or table
MAX_ENTRIES = 5_000  # files in one ZIP, nested ones included
MAX_UNPACKED_BYTES = 1024 * MB
MAX_NESTING = 3  # a ZIP in a ZIP in a ZIP
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000
MAX_RUBRIC_BYTES = 10 * MB
MAX_CRITERIA, MAX_LEVELS = 20, 30  # in one rubric, and in one of its criteria
MAX_XML_BYTES = 30 * MB  # in one DOCX or ODT, or as one web page
MAX_PDF_PAGES = 100
MAX_WORDS = 20_000
MAX_CHARACTERS = 200_000

PARSE_SECONDS = 30.0  # for one file
PARSE_SECONDS_PER_MB = 1.0  # added to that, since one table may hold a whole school
PARSE_MEMORY_BYTES = 2048 * MB

_MARKUP = (".xml", ".rels", ".html", ".htm", ".xhtml")
TOO_LONG = (
    f"This is longer than the limit for one essay ({MAX_WORDS:,} words or {MAX_CHARACTERS:,} characters). "
    "Ask for the essay alone, or for it in parts."
)


def check_xml_size(package: ZipFile) -> None:
    """Before any of it is unpacked: a small file can hold gigabytes."""
    if sum(part.file_size for part in package.infolist() if part.filename.endswith(_MARKUP)) > MAX_XML_BYTES:
        raise Unreadable(TOO_LONG)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS:
        raise Unreadable(TOO_LONG)
