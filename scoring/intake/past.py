"""A table of essays that were marked before, one to a row."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from ml.context import KINDS
from scoring.intake.aside import split_essay
from scoring.intake.documents import Unreadable
from scoring.intake.normalise import clean_line
from scoring.intake.tables import TEXT, Columns, Row, essay_text, read_number, read_table
from scoring.intake.text import tidy

COLUMNS: Columns = {
    "assignment": ("assignment", "assignment name", "assignment title", "assignment id", "essay set", "topic"),
    "prompt": ("prompt", "prompt name"),  # the assignment's name, or its task where it has a name already
    "text": TEXT,
    "mark": tuple(
        f"{which} {mark}" for which in ("final", "", "total", "overall") for mark in ("mark", "marks", "score")
    ),
    "points": ("points earned", "points"),
    "grade": ("final grade", "letter grade", "grade"),
    "teacher": ("teacher", "teacher name", "marker", "marked by", "graded by", "rater", "grader", "instructor"),
    "task": ("task", "question", "instructions"),
    "passage": ("passage", "source text"),
    "kind": ("kind", "genre", "kind of writing"),
}
MARK_COLUMNS, SHARED = ("mark", "points", "grade"), ("kind", "task", "passage")
OUT_OF = re.compile(r"([\d.,]+) ?/ ?([1-9][\d.,]*)")
_tidy = lru_cache(maxsize=8)(tidy)  # every row repeats the task and passage
KIND_WORDS = {kind: kind for kind in KINDS} | {
    "": KINDS[0],
    "argumentative": "argument",
    "persuasive": "argument",
    "expository": "explanation",
    "story": "narrative",
}
# Only the order and spacing of one assignment's marks are learned from, so letters need no other meaning.
LETTERS = {
    letter + sign: 3 * place + shift
    for place, letter in enumerate("FEDCBA")
    for sign, shift in (("-", -1), ("\u2212", -1), ("", 0), ("+", 1), ("*", 2))
}


@dataclass(frozen=True)
class Past:
    assignment: str
    teacher: str
    text: str
    task: str
    passage: str
    kind: str
    mark: float


def read_past(content: bytes) -> tuple[list[Past], int]:
    """The marked essays, and how many rows have no mark or no text. Any other fault refuses the whole table."""
    rows = read_table(content, COLUMNS, [("assignment", "prompt"), ("text",), MARK_COLUMNS], ids_repeat=True)
    if fault := next((row.fault for row in rows if row.fault), None):
        raise Unreadable(fault)
    settle_columns(rows)
    marked = [row for row in rows if row.cells["mark"] and row.cells["text"].strip()]
    if not marked:
        raise Unreadable("No row of this table has both an essay and a mark.")
    essays, marks = [past_of(row) for row in marked], defaultdict[tuple[str, str], list[str]](list)
    for row, essay in zip(marked, essays, strict=True):
        mark, others = row.cells["mark"], marks[essay.assignment, essay.teacher]
        others.append(mark)
        if form_of(mark) != form_of(others[0]):
            raise Unreadable(
                f'Line {row.line} has the mark "{mark}" where others are like "{others[0]}". Use one scale.'
            )
    if len(marked) > len(marks) and all(len(set(own)) == 1 for own in marks.values()):
        raise Unreadable('Every essay of an assignment has the same mark here. Head the column of marks "mark".')
    return essays, len(rows) - len(marked)


def settle_columns(rows: list[Row]) -> str:
    """Leaves the mark, the assignment and what its rows share under their own names. Returns where the marks were."""
    filled = {name for row in rows for name, cell in row.cells.items() if cell.strip()}
    if "mark" not in filled and {"points", "grade"} <= filled:
        raise Unreadable('The marks could be under "points" or under "grade". Head the right column "mark".')
    marks = next((name for name in MARK_COLUMNS if name in filled), "mark")
    shared: dict[tuple[str, str], str] = {}
    for cells in (row.cells for row in rows):
        cells["mark"] = clean_line(cells[marks])
        role = "task" if "assignment" in filled else "assignment"
        cells[role] = cells[role] or cells["prompt"]
        cells["assignment"] = clean_line(cells["assignment"]).casefold()
        for name in SHARED:  # often written once, or in merged cells
            cells[name] = shared[cells["assignment"], name] = cells[name] or shared.get((cells["assignment"], name), "")
    return marks


def form_of(mark: str) -> tuple[bool, bool]:
    return mark.upper() in LETTERS, "/" in mark


def mark_value(mark: str, line: int) -> float:
    if mark.upper() in LETTERS:
        return LETTERS[mark.upper()]
    if share := OUT_OF.fullmatch(mark):
        return read_number(share[1], line) / read_number(share[2], line)
    return read_number(mark.rstrip("% "), line)


def past_of(row: Row) -> Past:
    cells = row.cells
    if not cells["assignment"]:
        raise Unreadable(f"Line {row.line} names no assignment. Marks can be compared only within one.")
    if (kind := clean_line(cells["kind"]).lower().replace(" ", "-")) not in KIND_WORDS:
        raise Unreadable(f'Line {row.line} has the kind "{kind[:40]}". Use one of {", ".join(KINDS)}, or none.')
    try:
        whole = essay_text(row)
    except Unreadable as error:
        raise Unreadable(f"Line {row.line}: {error}") from error
    teacher, task, passage = clean_line(cells["teacher"]).casefold(), _tidy(cells["task"]), _tidy(cells["passage"])
    text = split_essay(whole, task).text
    return Past(
        cells["assignment"], teacher, text, task, passage, KIND_WORDS[kind], mark_value(cells["mark"], row.line)
    )
