"""A table of essays that were marked before, one to a row."""

from dataclasses import dataclass

from ml.context import KINDS
from scoring.intake.documents import Unreadable
from scoring.intake.heading import split_heading
from scoring.intake.normalise import clean_line
from scoring.intake.tables import MARK, TEXT, Columns, Row, essay_text, read_number, read_table
from scoring.intake.text import tidy

COLUMNS: Columns = {
    "assignment": (
        "assignment",
        "assignment name",
        "assignment title",
        "assignment id",
        "essay set",
        "prompt",
        "topic",
    ),
    "text": TEXT,
    "mark": MARK,
    "teacher": ("teacher", "marker", "rater", "grader", "instructor"),
    "task": ("task", "question", "instructions"),
    "passage": ("passage", "source", "source text"),
    "kind": ("kind", "genre", "kind of writing"),
}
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
    for sign, shift in (("-", -1), ("\u2212", -1), ("", 0), ("+", 1))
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
    rows = read_table(content, COLUMNS, required=[("assignment",), ("text",), ("mark",)])
    if fault := next((row.fault for row in rows if row.fault), None):
        raise Unreadable(fault)
    marked = [row for row in rows if clean_line(row.cells["mark"]) and row.cells["text"].strip()]
    if not marked:
        raise Unreadable("No row of this table has both an essay and a mark.")
    forms: dict[tuple[str, str], str] = {}
    essays = [_past(row) for row in marked]
    for row, essay in zip(marked, essays, strict=True):
        mark = clean_line(row.cells["mark"])
        first = forms.setdefault((essay.assignment, essay.teacher), mark)
        if (first.upper() in LETTERS) != (mark.upper() in LETTERS):
            raise Unreadable(f'Line {row.line} has the mark "{mark}" where others are like "{first}". Use one scale.')
    return essays, len(rows) - len(marked)


def _past(row: Row) -> Past:
    assignment, teacher, kind, mark = (
        clean_line(row.cells[name]) for name in ("assignment", "teacher", "kind", "mark")
    )
    if not assignment:
        raise Unreadable(f"Line {row.line} names no assignment. Marks can be compared only within one.")
    if (kind := kind.lower().replace(" ", "-")) not in KIND_WORDS:
        raise Unreadable(f'Line {row.line} has the kind "{kind[:40]}". Use one of {", ".join(KINDS)}, or none.')
    try:
        text, _ = split_heading(essay_text(row))
    except Unreadable as error:
        raise Unreadable(f"Line {row.line}: {error}") from error
    value = LETTERS[mark.upper()] if mark.upper() in LETTERS else read_number(mark.rstrip("% "), row.line)
    task, passage = tidy(row.cells["task"]), tidy(row.cells["passage"])
    return Past(assignment.casefold(), teacher.casefold(), text, task, passage, KIND_WORDS[kind], value)
