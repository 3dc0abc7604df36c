"""A Canvas gradebook or a Moodle worksheet, as its export is laid out."""

import re
from dataclasses import dataclass

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.ids import CANVAS, MOODLE, SCHOOL, id_key
from scoring.intake.roster import Person, natural_order

_ASSIGNMENT = re.compile(r".* \(\d+\)", re.DOTALL)
_SCHOOL_IDS = ("SIS User ID", "SIS Login ID", "Email address", "Username", "ID number")
_POSTING = {"", "Manual Posting", "Muted"}
_HEADER_SEARCH_ROWS = 20
POINTS_POSSIBLE = "    Points Possible"
MOODLE_NEEDS = ("Identifier", "Grade", "Last modified (grade)")
NOT_A_GRADEBOOK = (
    "This is neither a Canvas gradebook export nor a Moodle grading worksheet with English headings. "
    "Download one from your LMS and load it as it is."
)


@dataclass(frozen=True)
class Entry:
    person: Person  # their first id is the LMS's own
    cells: dict[str, str]

    @property
    def key(self) -> str:
        return self.person.ids[0]


@dataclass(frozen=True)
class Export:
    system: str
    header: list[str]
    preamble: list[dict[str, str]]  # Canvas's rows for posting and for points possible
    entries: list[Entry]

    @property
    def columns(self) -> list[str]:
        """Those that marks can go into."""
        return ["Grade"] if self.system == MOODLE else [one for one in self.header if _ASSIGNMENT.fullmatch(one)]

    @property
    def labels(self) -> list[str]:
        """Of a Moodle scale, lowest first."""
        listed = self.entries[0].cells.get("Scale", "") if self.system == MOODLE else ""
        return [label.strip() for label in listed.splitlines() if label.strip()]

    def maximum(self, column: str) -> float | None:
        if self.system == MOODLE:
            return as_points(self.entries[0].cells.get("Maximum Grade", ""))
        possible = (row for row in self.preamble if row[self.header[0]] == POINTS_POSSIBLE)
        return next((as_points(row[column]) for row in possible), None)


def as_points(cell: str) -> float | None:
    """The last comma or dot is the decimal mark."""
    found = re.fullmatch(r"(-?[\d., ]*?)(?:[.,](\d+))?", cell.strip())
    digits = re.sub("[., ]", "", found[1]) if found else ""
    return float(f"{digits}.{found[2] or 0}") if found and digits.strip("-") else None


def _system(header: list[str]) -> str:
    if set(MOODLE_NEEDS) <= set(header):
        return MOODLE
    return CANVAS if header[:1] in (["Student"], ["LastName"]) and {"ID", "Section"} <= set(header) else ""


def is_export(grid: Grid) -> bool:
    return any(map(_system, grid[:_HEADER_SEARCH_ROWS]))


def read_export(grid: Grid) -> Export:
    if not is_export(grid):
        raise Unreadable(NOT_A_GRADEBOOK)
    at = next(i for i, row in enumerate(grid) if _system(row))
    header, system, preamble, entries = grid[at], _system(grid[at]), [], dict[str, Entry]()
    for line, row in enumerate(grid[at + 1 :], at + 2):
        if any(row[len(header) :]):
            raise Unreadable(f"Row {line} has more cells than the header. Download the export again.")
        cells = dict(zip(header, row + [""] * len(header), strict=False))
        own = cells["ID"].strip() if system == CANVAS else cells["Identifier"].rpartition(" ")[2]
        if not own:
            if cells[header[0]].strip() == POINTS_POSSIBLE.strip():
                preamble.append(cells | {header[0]: POINTS_POSSIBLE})  # reading drops the spaces that Canvas puts first
            elif any(row) and set(row) <= _POSTING:
                preamble.append(cells)
            continue
        if not own.isdecimal():
            raise Unreadable(f"Row {line} has the id “{own[:30]}”. Download the export again, and load it unopened.")
        name = (
            cells.get("Student")
            or cells.get("Full name")
            or f"{cells.get('FirstName', '')} {cells.get('LastName', '')}"
        )
        ids = [id_key(system, own), *filter(None, (id_key(SCHOOL, cells.get(one, "")) for one in _SCHOOL_IDS))]
        if ids[0] in entries:
            raise Unreadable(f"Row {line} repeats the id {own}. Download the export again.")
        if natural_order(name) != "Test Student":  # Canvas adds this one to every course
            entries[ids[0]] = Entry(Person(natural_order(name), tuple(ids)), cells)
    if not entries:
        raise Unreadable("This export lists no students.")
    return Export(system, header, preamble, list(entries.values()))
