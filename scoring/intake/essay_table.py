"""A table with one essay a row, as a teacher makes it or a forms tool exports it."""

import re
from statistics import median

from scoring.intake.documents import Document, Grid, Unreadable
from scoring.intake.normalise import clean_line
from scoring.intake.tables import IDENTITY, TEXT, Columns, Row, Table, essay_text, heading_key, without_point_zero

_WHOLE_NAME = ("first and last name", "first name and last name", "last name first name", "name student")
_COLUMNS: Columns = {
    **IDENTITY,
    "name": (*(one for one in IDENTITY["name"] if one != "author"), *_WHOLE_NAME),
    "author": ("author",),  # in a form that has accounts, it is the author of the student's book
    "first": (*IDENTITY["first"], "name first"),
    "last": (*IDENTITY["last"], "name last"),
    "account": (
        *("email address", "email", "student email", "school email", "school email address", "student email address"),
        *("username", "login", "student id", "student id number", "student number", "id number"),
    ),
    "time": ("timestamp", "start time", "completion time"),  # marks a form's header, even with no names
    "text": TEXT,
}
_WHO = ("id", "name", "author", "first", "last", "account", "time")
_REQUIRED = [_WHO, ("text", *_WHO)]  # the essays' column can do without a known heading
# "1. What is your name? (first and last)" heads the column "name". Microsoft Forms numbers a repeated heading.
_ASKING = re.compile(
    r"^\W*(?:\d{1,2}\W+)?(?:please )?(?:what is |what\W?s |enter |type |write |select |choose )?(?:your )?"
    r"|\([^()]*(?:first.+last|last.+first|full|optional|required)[^()]*\)|(?<=name)\d\W*$|(?<=mail)\d\W*$| here\W*$",
    re.IGNORECASE,
)
_NOT_ESSAYS = re.compile(r"(?:feedback|comments?|prompt|task|passage|source text|instructions)\s*(?:$|- )", re.I)
_FEWEST_WORDS = 6
_SHEET_WITH_PROSE = 300  # characters in one cell


def read_essays(content: bytes) -> list[Document]:
    return _essays(Table.of_text(content, _COLUMNS, _REQUIRED, key=_key))


def read_sheets(path: str, sheets: dict[str, Grid]) -> list[Document]:
    """The essays of every sheet. A sheet of names or totals beside them is passed over."""
    documents, reasons = [], []
    for name, grid in sheets.items():
        try:
            documents += _essays(Table.of_grid(grid, _COLUMNS, _REQUIRED, key=_key))
        except Unreadable as error:
            reasons.append(f'Sheet "{name}": {error}' if len(sheets) > 1 else str(error))
            if any(len(cell) > _SHEET_WITH_PROSE for row in grid for cell in row):
                documents.append(Document.of_file(path, reason=reasons[-1]))
    if not documents:
        raise Unreadable(reasons[0] if reasons else "This spreadsheet has no sheet to read. Save it again.")
    return documents


def _key(heading: str) -> str:
    return heading_key(_ASKING.sub("", " ".join(heading[:200].split())))


def _essays(table: Table) -> list[Document]:
    if not table.records:
        raise Unreadable("This table has a header but no essays. Put one essay in each row below it.")
    table.check_distinct("id", "text")
    text = _essay_column(table)
    documents = []
    for line, cells, fault in table.records:
        # A form may ask for a name that it also records, or records as "anonymous".
        found = {name: _first_filled(cells, table.places[name]) for name in _WHO}
        documents.append(_essay(Row(line, found | {"text": "".join(cells[text : text + 1])}, fault)))
    return documents


def _first_filled(cells: list[str], places: list[int]) -> str:
    values = (clean_line(cells[place]) for place in places if place < len(cells))
    return next((value for value in values if value and value.casefold() != "anonymous"), "")


def _essay_column(table: Table) -> int:
    """The one that is headed so, or else the one with far more words than any other, as in a form."""
    headed, is_form = table.places["text"], bool(table.places["time"])
    plain = [place for place in headed if heading_key(table.headings[place]) in map(heading_key, TEXT)]
    if plain and not is_form:
        return plain[0]
    known = {place for name in _WHO for place in table.places[name]}
    lengths = {}
    for place, heading in enumerate(table.headings):
        filled = [cells[place] for _, cells, _ in table.records if place < len(cells) and cells[place].strip()]
        repeated = len(filled) > 2 and len(set(filled)) == 1  # the task, or a pledge that everyone ticks
        if filled and place not in known and not repeated and not _NOT_ESSAYS.match(heading.strip()):
            lengths[place] = [len(cell.split()) for cell in filled]
    lengths = {place: words for place, words in lengths.items() if median(words) >= _FEWEST_WORDS}
    # In a form, "Answer" or "Choose your text" may hold one word, beside the essay.
    if holding := [place for place in plain + headed if place in lengths or not lengths]:
        return holding[0]
    if not lengths:
        raise Unreadable('No column of this table holds essays. If one does, head it "essay".')
    most = max(lengths.values(), key=sum)
    rivals = [
        place for place, words in lengths.items() if 4 * sum(words) >= sum(most) or 2 * median(words) >= median(most)
    ]
    if len(rivals) > 1:
        names = " and ".join(f'"{_shortened(table.headings[place])}"' for place in rivals)
        raise Unreadable(f'The essays could be under {names}. Head the right column "essay", or remove the others.')
    return rivals[0]


def _shortened(heading: str) -> str:
    heading = clean_line(heading)
    return heading if len(heading) <= 60 else heading[:59] + "\u2026"


def _essay(row: Row) -> Document:
    cells = row.cells
    student = cells["name"] or f"{cells['first']} {cells['last']}".strip() or cells["author"] * (not cells["account"])
    key = cells["id"] or student or cells["account"] or f"line {row.line}"
    try:
        text, reason = essay_text(row), None
    except Unreadable as error:
        text, reason = "", str(error)
    account = without_point_zero(cells["account"]).casefold()
    return Document(key, key, text, reason, student=student, from_table=True, student_id=account)
