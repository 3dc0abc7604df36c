"""Makes out a rubric in a table, as teachers lay them out. The teacher checks the result before it is kept."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.limits import MAX_CRITERIA, MAX_LEVELS
from scoring.intake.normalise import clean_line
from scoring.intake.rubric_cells import (
    POINTS,
    WORTH_HEADING,
    Level,
    is_level,
    level_in_cell,
    level_of,
    name_and_worth,
    names_a_level,
    standing,
    worth_in,
)

_NAME_ROW = re.compile(r"(level|name|label|grade|band|rating|letter)s?\W*", re.I)
_DESCRIPTION = re.compile(r"(descript\w*|criteri\w*|meaning|what .*)?\W*", re.I)
# Rows and columns that are left for the marker to fill in, or that only number or add up the others.
_ASIDE_ROW = re.compile(r"((grand |sub)?total\b.*|points possible|grading scale|comments?|notes?|feedback)\W*", re.I)
_ASIDE_COLUMN = re.compile(r"#|no\.|((your |student )?score|(points )?earned|comments?|notes?|feedback)\W*", re.I)
_NAMES_COLUMN = re.compile(r"(criteri\w*|categor\w*|traits?)\W*", re.I)
_FORM_LINE = re.compile(r"(name|student|date|class)\w* ?:", re.I)
_MOST_ROWS_ABOVE = 20
_POINTS_LIKENESS = 0.5  # a column of points outranks headings that merely have numbers in them

LAYOUT = (
    "Put the criteria down the side and the levels across the top, or the other way round, "
    'with points in each level\'s heading, such as "4 Excellent".'
)


@dataclass(frozen=True)
class ReadCriterion:
    name: str
    worth: float | None
    levels: list[Level]


class _Layout(NamedTuple):
    likeness: float
    table: Grid  # from its header down, with a criterion in each row
    has_levels: bool


def read_rubric(grids: list[Grid]) -> list[ReadCriterion]:
    """From the table that looks most like one, and from any others with the same levels."""
    layouts = [_layout(grid) for grid in map(_tidied, grids) if grid[1:]]
    best = max(layouts, key=lambda layout: layout.likeness, default=None)
    found = [
        criterion
        for likeness, table, has_levels in layouts
        if best and likeness and table[0][1:] == best.table[0][1:]
        for criterion in (_criteria(table) if has_levels else _point_criteria(table))
    ]
    if not found:
        raise Unreadable(f"No rubric was found in this file. {LAYOUT}")
    if len(found) > MAX_CRITERIA or any(len(one.levels) > MAX_LEVELS for one in found):
        raise Unreadable(f"A rubric can have at most {MAX_CRITERIA} criteria, of {MAX_LEVELS} levels each.")
    if len(found) > 1 and abs(sum(one.worth or 2 for one in found) - 1) < 0.011:  # a spreadsheet holds 25% as 0.25
        return [replace(one, worth=round(100 * (one.worth or 0), 2)) for one in found]
    return found


def _tidied(grid: Grid) -> Grid:
    """Without empty rows and columns, those that are aside, or a title above the table."""
    rows = [row for row in ([clean_line(cell) for cell in row] for row in grid) if any(row)]
    if len(rows) > _MOST_ROWS_ABOVE + MAX_CRITERIA + MAX_LEVELS:
        return []
    while rows and (sum(map(bool, rows[0])) < 2 or _FORM_LINE.match(rows[0][0])):
        del rows[0]
    columns = [column for column in _turned([row for row in rows if not _ASIDE_ROW.fullmatch(row[0])]) if any(column)]
    if any(map(is_level, rows[0] if rows else [])):
        columns.sort(key=lambda column: not _NAMES_COLUMN.fullmatch(column[0]))
    return _turned(
        [
            column
            for at, column in enumerate(columns)
            if not _ASIDE_COLUMN.fullmatch(column[0])
            or (column[0].lower() == "score" and (not at or all(map(POINTS.fullmatch, column[1:]))))
        ]
    )


def _turned(grid: Grid) -> Grid:
    return [list(column) for column in zip_longest(*grid, fillvalue="")]


def _layout(grid: Grid) -> _Layout:
    # The header may stand under a heading of headings, or a title of two lines.
    tables = [table for table in (grid, _turned(grid), grid[1:], grid[2:]) if table[1:]]
    layouts = [_Layout(_likeness_to_levels(table), table, True) for table in tables]
    if any(map(WORTH_HEADING.fullmatch, grid[0][1:])):
        layouts.append(_Layout(_POINTS_LIKENESS, grid, False))
    return max(layouts, key=lambda layout: layout.likeness)


def _likeness_to_levels(table: Grid) -> float:
    """Of its header, from 0 to 1. "Thesis (10 points)" and "1. Thesis" have numbers too, and count for less."""
    corner, *cells = table[0]
    headings = [cell for cell in cells if cell and not WORTH_HEADING.fullmatch(cell)]
    run_down = any(map(_DESCRIPTION.fullmatch, headings)) or any(is_level(row[0]) for row in table[1:])
    is_named_so = bool(_NAME_ROW.fullmatch(corner)) and not run_down
    levels = [level_of(cell) for cell in headings if is_level(cell) or is_named_so]
    if len(levels) < 2:
        return 0
    return sum(1 if is_named_so or not one.name or names_a_level(one.name) else 0.3 for one in levels) / len(headings)


def _point_criteria(table: Grid) -> list[ReadCriterion]:
    """Each is marked from nothing up to its points, and has one description."""
    at = next(i for i, heading in enumerate(table[0]) if i and WORTH_HEADING.fullmatch(heading))
    rows = [row for row in table[1:] if row != table[0] and any(row[1:])]
    worths = [worth_in(row[at], row[0], 1) or 0 for row in rows]
    criteria, hundredths = [], 100 if abs(sum(worths) - 1) < 0.011 and rows[1:] else 1
    for row, worth in zip(rows, worths, strict=True):
        if not (top := round(worth * hundredths, 2)):
            raise Unreadable(f'"{row[0]}" has no points in the column "{table[0][at]}". Add them.')
        words = " ".join(filter(None, row[1:at] + row[at + 1 :]))
        criteria.append(ReadCriterion(row[0], None, [Level(0, "", top), Level(top, "", top, words=words)]))
    return criteria


def _criteria(table: Grid) -> list[ReadCriterion]:
    header, rows = table[0], [row for row in table[1:] if row != table[0]]
    weights = next((i for i, heading in enumerate(header) if i and WORTH_HEADING.fullmatch(heading)), None)
    levels = {
        i: level_of(heading)
        for i, heading in enumerate(header)
        if i and heading and i != weights and (is_level(heading) or any(row[i] for row in rows))
    }
    # A second line of heading gives the points of named levels, or the names of numbered ones.
    while rows[1:] and (not rows[0][0] or _NAME_ROW.fullmatch(rows[0][0]) or _is_points(rows[0][0])):
        second = rows.pop(0)
        if all(POINTS.fullmatch(second[i]) for i in levels):
            levels = {i: replace(level_of(second[i]), name=level.name) for i, level in levels.items()}
        elif second[0] or sum(is_level(second[i]) for i in levels) > 1:
            levels = {i: replace(level, name=second[i]) for i, level in levels.items()}
        else:
            rows.insert(0, second)
            break
    levels = {i: level for i, level in levels.items() if level.points is not None} or levels

    # Weights such as 1 and 2 multiply the marks.
    if (
        weights
        and re.match("weight|multi", header[weights], re.I)
        and all(re.fullmatch("[1-5]?", row[weights]) for row in rows)
    ):
        for row in rows:
            row[weights] = f"x{row[weights] or 1}"
    criteria = []
    for row in rows:
        if own := _described(list(levels.values()), [row[i] for i in levels]):
            high = max(level.top for level in own)
            name, worth = name_and_worth(row[0], high)
            name = "Overall" if len(rows) == 1 and _DESCRIPTION.fullmatch(name) else name
            if not name:
                raise Unreadable("A row of this table names no criterion. Keep each criterion to one row.")
            criteria.append(
                ReadCriterion(name, (worth_in(row[weights], name, high) if weights else None) or worth, own)
            )
    return criteria


def _is_points(heading: str) -> bool:
    return bool(WORTH_HEADING.fullmatch(heading)) or heading.lower() == "score"


def _described(levels: list[Level], cells: list[str]) -> list[Level]:
    """One criterion's levels, lowest first. A row that only heads a section has none."""
    if not any(cells):
        return []
    own = [level_in_cell(cell, level.name) for level, cell in zip(levels, cells, strict=True) if cell]
    if all(own):
        levels = list(filter(None, own))
    else:
        levels = [replace(level, words=cell) for level, cell in zip(levels, cells, strict=True)]
    if any(level.points is None for level in levels):
        lean = standing(levels[0].name) - standing(levels[-1].name)
        if not lean:
            raise Unreadable(f'It is not clear whether "{levels[0].name}" is the best level or the worst. {LAYOUT}')
        levels = [replace(level, points=i) for i, level in enumerate(levels[:: -1 if lean > 0 else 1], 1)]
    return sorted(levels, key=lambda level: level.points or 0)
