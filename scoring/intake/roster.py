"""A class list, from a table or pasted."""

import csv
import re
from dataclasses import dataclass

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.ids import SCHOOL, id_key
from scoring.intake.normalise import clean_line
from scoring.intake.tables import IDENTITY, Columns, Row, as_csv, read_table

IDS: Columns = {
    "email": ("email", "email address", "student email"),
    "username": ("username", "login", "login id", "user id"),
    "number": ("student id", "student number", "id number", "unique user id", "school uid", "sis id", "org defined id"),
}
COLUMNS: Columns = {
    "name": IDENTITY["name"],
    "first": (*IDENTITY["first"], "first", "preferred name"),
    "last": (*IDENTITY["last"], "last"),
    **IDS,
}
_NEEDED: list[tuple[str, ...]] = [("name", "first", "last")]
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
        rows = read_table(as_csv(grid), COLUMNS, _NEEDED)
    except Unreadable as error:
        filled = [[cell for cell in row if cell.strip()] for row in grid]
        if any(len(row) > 1 for row in filled):
            raise Unreadable(f"{error} A list with no headings can be pasted instead.") from error
        return read_list("\n".join(row[0] for row in filled if row))
    return _people(rows)


def _people(rows: list[Row]) -> list[Person]:
    people = []
    for row in rows:
        ids = tuple(filter(None, (id_key(SCHOOL, row.cells[one]) for one in IDS)))
        name = _name({key: clean_line(cell) for key, cell in row.cells.items()})
        if row.fault or (ids and not name):
            raise Unreadable(row.fault or f"Row {row.line} has no name.")
        people += [Person(name, ids)] * _is_a_name(name)
    return people


def _name(cells: dict[str, str]) -> str:
    whole, first, last = cells["name"], cells["first"], cells["last"]
    if last and whole and not first and last not in whole:  # "Name" beside "Surname"
        first = whole
    return f"{first} {last}" if first and last else natural_order(whole) or first or last


def _is_a_name(name: str) -> bool:
    return any(map(str.isalnum, name)) and name not in ("Points Possible", "Test Student")  # as Canvas's rows are


def read_list(text: str) -> list[Person]:
    """One student on each line. Rows copied from a spreadsheet, and addresses copied from an email, are read too."""
    lines = [line for line in re.sub(r"(?<=>)\s*[,;]", "\n", text).splitlines() if line.strip()]
    headings = {heading for name in ("name", "first", "last") for heading in COLUMNS[name]}
    if lines and any(cell.strip(' "').lower() in headings for cell in re.split("[\t,;]", lines[0])):
        separator = next((one for one in "\t;," if one in lines[0]), "\t")  # one column may hold commas
        return _people(read_table(as_csv(list(csv.reader(lines, delimiter=separator))), COLUMNS, _NEEDED))
    people = []
    for line in lines:
        cells = _ADDRESS.sub("", line).split("\t")
        numbers = [cell for cell in cells if len(cells) > 1 and re.fullmatch(r"\S*\d\S*", cell.strip())]
        words = " ".join(cell for cell in cells if cell not in numbers)
        name = natural_order(_NUMBERING.sub("", words.strip()).strip(' ";'))
        addresses = _ADDRESS.findall(line)
        name = name or clean_line(line)
        people += [Person(name, tuple(id_key(SCHOOL, address) for address in addresses))] * _is_a_name(name)
    return people
