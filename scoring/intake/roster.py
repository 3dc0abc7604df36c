"""A class list, from a table or pasted."""

import re
from dataclasses import dataclass

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.ids import SCHOOL, id_key
from scoring.intake.normalise import clean_line
from scoring.intake.tables import IDENTITY, Columns, as_csv, read_table

IDS: Columns = {
    "email": ("email", "email address", "student email"),
    "username": ("username", "login", "login id", "user id"),
    "number": ("student id", "student number", "id number", "unique user id", "school uid", "sis id", "org defined id"),
}
COLUMNS = {name: IDENTITY[name] for name in ("name", "first", "last")} | IDS
_ADDRESS = re.compile(r"[<(]?([^\s<>(),;]+@[^\s<>(),;]+)[>)]?")
_NUMBERING = re.compile(r"^(\d{1,4}[.)]|[-*\u2022])\s+")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    name: str
    ids: tuple[str, ...] = ()


def natural_order(name: str) -> str:
    """ "Lee, Ann" is Ann Lee."""
    parts = [part.strip() for part in clean_line(name).split(",") if part.strip()]
    if len(parts) == 2 and not _SUFFIX.fullmatch(parts[1]):
        return f"{parts[1]} {parts[0]}"
    return ", ".join(parts)


def read_roster(grid: Grid) -> list[Person]:
    """From a table with headings, or else from one column of names."""
    try:
        rows = read_table(as_csv(grid), COLUMNS, [("name", "first", "last")])
    except Unreadable as error:
        filled = [[cell for cell in row if cell.strip()] for row in grid]
        if any(len(row) > 1 for row in filled):
            raise Unreadable(f"{error} A list with no headings can be pasted instead.") from error
        return read_list("\n".join(row[0] for row in filled if row))
    people = []
    for row in rows:
        cells = row.cells
        name = (
            clean_line(f"{cells['first']} {cells['last']}") if cells["last"].strip() and cells["first"].strip() else ""
        )
        name = name or natural_order(cells["name"]) or clean_line(cells["first"] + cells["last"])
        if row.fault or not name:
            raise Unreadable(row.fault or f"Row {row.line} has no name.")
        people.append(Person(name, tuple(filter(None, (id_key(SCHOOL, cells[one]) for one in IDS)))))
    return people


def read_list(text: str) -> list[Person]:
    """One student on each line. Rows copied from a spreadsheet, and addresses copied from an email, are read too."""
    lines = [line for line in re.sub(r"(?<=>)\s*[,;]", "\n", text).splitlines() if line.strip()]
    headings = {heading for headings in COLUMNS.values() for heading in headings}
    if lines and any(cell.strip().lower() in headings for cell in lines[0].split("\t")):
        return read_roster([line.split("\t") for line in lines])
    people = []
    for line in lines:
        cells = _ADDRESS.sub("", line).split("\t")
        numbers = [cell for cell in cells if len(cells) > 1 and re.fullmatch(r"\S*\d\S*", cell.strip())]
        words = " ".join(cell for cell in cells if cell not in numbers)
        name = natural_order(_NUMBERING.sub("", words.strip()).strip(' ";'))
        addresses = _ADDRESS.findall(line)
        people.append(Person(name or clean_line(line), tuple(id_key(SCHOOL, address) for address in addresses)))
    return people
