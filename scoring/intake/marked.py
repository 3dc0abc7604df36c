"""A table of marked essays to measure the models on. A row that cannot be used is listed, and the rest are read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ml.context import Context
from ml.evaluation.sample import Essay
from scoring.intake import formats
from scoring.intake.documents import Unreadable
from scoring.intake.normalise import clean_line
from scoring.intake.past import COLUMNS, MARK_COLUMNS, OUT_OF, form_of, mark_value, past_of, settle_columns
from scoring.intake.reader import Reader
from scoring.intake.tables import Columns, Required, Row, Table, read_number, without_point_zero

ALL_ESSAYS = "All essays"
LONGEST_NAME, LONGEST_MARK = 80, 20  # a longer cell may be an essay, which no report quotes
TASK_WORDS = 8  # a prompt this long is the task's wording, and not only its name
_REQUIRED: Required = [MARK_COLUMNS, ("text",)]
_GROUP = "group: "


@dataclass(frozen=True)
class Layout:
    """What the user says about a table."""

    text: str = ""  # a heading, where it is none of the usual ones
    mark: str = ""
    groups: tuple[str, ...] = ()
    context: Context = field(default_factory=Context)  # for rows that have none of their own

    @property
    def columns(self) -> Columns:
        columns = COLUMNS | {_GROUP + heading: (heading,) for heading in self.groups}
        if self.mark:
            columns |= dict.fromkeys(MARK_COLUMNS, ()) | {"mark": (self.mark,)}
        return columns | ({"text": (self.text,)} if self.text else {})


@dataclass
class MarkedTable:
    essays: list[Essay] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    mark_headings: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # each assignment's first mark, as it was written
    _spellings: dict[tuple[str, str], str] = field(default_factory=dict)
    _texts: set[tuple[str, str]] = field(default_factory=set)

    @property
    def has_letters(self) -> bool:
        return any(form_of(mark)[0] for mark in self.written.values())

    def spelled(self, column: str, cell: str) -> str:
        """One spelling for cells that differ only in case or spacing."""
        name = clean_line(cell)
        return self._spellings.setdefault((column, name.casefold()), name)

    def add(self, essay: Essay, written: str) -> None:
        first = self.written.setdefault(essay.prompt, written)
        if (form_of(written), out_of(written)) != (form_of(first), out_of(first)):
            raise Unreadable(
                f'The mark on {essay.where} is "{written}" where others are like "{first}". Use one scale.'
            )
        # A copy could be learned from and then judged.
        if (essay.prompt, essay.text) in self._texts:
            self.left_out.append((essay.where, "An earlier row of its assignment has the same essay."))
        else:
            self._texts.add((essay.prompt, essay.text))
            self.essays.append(essay)


def out_of(written: str) -> float | None:
    share = OUT_OF.fullmatch(written)
    return read_number(share[2], 0) if share else None


def read_marked(reader: Reader, name: str, content: bytes, layout: Layout) -> MarkedTable:
    found = MarkedTable()
    unit = "line" if formats.extension(name) in formats.TABLES else "row"
    for sheet, table in _tables(reader, name, content, layout, found):
        _check_columns(table, layout)
        # The cells of a faulty row may have slipped, so none of them is used.
        rows = [table.row(line, [] if fault else cells, fault) for line, cells, fault in table.records]
        # Settling loses the case of names, and which column they were in.
        names = [(row.cells["assignment"], row.cells["prompt"]) for row in rows]
        has_names = any(assignment.strip() for assignment, _ in names)
        marks = settle_columns(rows)
        found.mark_headings += [clean_line(table.headings[place]) for place in table.places[marks][:1]]
        default = "" if any(row.cells["assignment"] for row in rows) else sheet.capitalize() or ALL_ESSAYS
        for row, (assignment, prompt) in zip(rows, names, strict=True):
            where = f"{sheet} {unit} {row.line}".strip()
            row.cells["assignment"] = found.spelled("assignment", assignment if has_names else prompt) or default
            try:
                essay = _essay(where, row, layout, found)
            except Unreadable as error:
                found.left_out.append((where, str(error)))
            else:
                found.add(essay, row.cells["mark"])
    return found


def _tables(
    reader: Reader, name: str, content: bytes, layout: Layout, found: MarkedTable
) -> Iterator[tuple[str, Table]]:
    if formats.extension(name) in formats.TABLES:
        yield "", Table.of_text(content, layout.columns, _REQUIRED, ids_repeat=True)
        return
    grids = {f"sheet {i}": grid for i, grid in enumerate(reader.grids(name, content), 1) if any(map(any, grid))}
    tables, reason = {}, "This spreadsheet is empty."
    for sheet, grid in grids.items():
        try:
            tables[sheet] = Table.of_grid(grid, layout.columns, _REQUIRED)
        except Unreadable as error:
            found.left_out.append((sheet, reason := str(error)))
    if not tables:
        raise Unreadable(reason)
    yield from ((sheet if len(grids) > 1 else "", table) for sheet, table in tables.items())


def _check_columns(table: Table, layout: Layout) -> None:
    table.check_distinct(*layout.columns)
    for heading in layout.groups:
        if not table.places[_GROUP + heading]:
            headings = ", ".join(f'"{clean_line(one)[:LONGEST_NAME]}"' for one in table.headings if one.strip())
            raise Unreadable(f'No column is headed "{heading}". The headings are {headings}.')
        if table.places[_GROUP + heading][0] == table.places["text"][0]:
            raise Unreadable(f'The column "{heading}" holds the essays, so it cannot name groups.')


def _mark(written: str, line: int) -> float:
    if not written:
        raise Unreadable("It has no mark.")
    try:
        return round(mark_value(written, line) * (out_of(written) or 1), 6)
    except Unreadable as error:
        quoted = f' "{written}"' if len(written) <= LONGEST_MARK else ""
        raise Unreadable(f"Its mark{quoted} cannot be read. Write it like 3.5, 17/20, 85% or B+.") from error


def _essay(where: str, row: Row, layout: Layout, found: MarkedTable) -> Essay:
    cells, given = row.cells, layout.context
    if row.fault:
        raise Unreadable(row.fault)
    if not cells["text"].strip():
        raise Unreadable("It has no essay.")
    mark, assignment = _mark(cells["mark"], row.line), cells["assignment"]
    if not assignment:
        raise Unreadable("It names no assignment, and other rows do.")
    groups = {
        heading: found.spelled(heading, without_point_zero(cells[_GROUP + heading].strip()))
        for heading in layout.groups
    }
    if any(len(group) > LONGEST_NAME for group in groups.values()):
        raise Unreadable(f"The name of its group is over {LONGEST_NAME} characters long.")

    worded = cells["prompt"] if len(cells["prompt"].split()) >= TASK_WORDS else ""
    filled = {
        "task": cells["task"] or given.task or worded,
        "passage": cells["passage"] or given.passage,
        "kind": cells["kind"] or given.kind,
    }
    past = past_of(replace(row, cells=cells | filled))
    # Each teacher has a standard of their own, as in the app.
    prompt = f"{assignment} ({found.spelled('teacher', cells['teacher'])})" if past.teacher else assignment
    return Essay(where, prompt, past.text, Context(past.task, past.passage, past.kind), mark, groups)
