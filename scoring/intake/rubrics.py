"""Makes out a rubric in a table, laid out as teachers lay them out. The teacher checks the result before it is kept."""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.limits import MAX_CRITERIA, MAX_LEVELS
from scoring.intake.normalise import clean_line

_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
_UNIT = r"(?:%|percent|points?|pts?\.?|marks?)"
_POINTS = re.compile(rf"({_NUMBER})\s*%?(?:\s*(?:-|\u2013|\u2014|to)\s*>?({_NUMBER}))?\s*({_UNIT})?(?!\w)", re.I)
_CELL_POINTS = re.compile(rf"\(?({_NUMBER})\s*(?:points?|pts?\.?|marks?)\b\)?[\s:.\u2013\u2014-]*", re.I)
_WORTH_IN_NAME = re.compile(
    rf"[\s(\[:,\u2013-]*(?:(?:\bx|\u00d7)\s*(?P<times>{_NUMBER})|(?P<worth>{_NUMBER})\s*{_UNIT}|\((?P<bare>{_NUMBER})(?=\)))"
    r"[)\]]?$",
    re.I,
)
_LETTER = re.compile(r"[A-F][+\u2212-]?")
_GOOD = "excel exceed advanced exemplary outstanding distinguished master expert accomplished strong proficient good"
_POOR = "begin emerg poor below limited novice inadequate unsatisf needs weak minimal missing developing approach not"
_WORTH_HEADING = re.compile(
    r"(weight(ing)?|worth|(max(imum)?|total|possible)? ?(points|marks)( possible)?|max|out of|%)\W*", re.I
)
_NAME_ROW = re.compile(r"(level|name|label|grade|band|rating|letter)s?\W*", re.I)
_DESCRIPTION = re.compile(r"(descript\w*|criteri\w*|meaning|what .*)?\W*", re.I)
_TOTAL_ROW = re.compile(r"((grand |sub)?total\b.*|comments?\W*|notes?\W*)", re.I)
_LONGEST_HEADING, _HEADER_SEARCH_ROWS = 60, 20

LAYOUT = (
    "Put the criteria down the side and the levels across the top, or the other way round, "
    'with points in each level\'s heading, such as "4 Excellent".'
)


@dataclass(frozen=True)
class Level:
    points: float | None
    name: str
    up_to: float | None = None  # of a band such as 90-100
    is_percent: bool = False
    words: str = ""


@dataclass(frozen=True)
class ReadCriterion:
    name: str
    worth: float | None
    levels: list[Level] = field(default_factory=list)


def read_rubric(grids: list[Grid]) -> list[ReadCriterion]:
    """From the first table that holds one, and from later ones with the same heading."""
    found: list[ReadCriterion] = []
    heading: list[str] = []
    for grid in map(_tidied, grids):
        layouts = [one for one in (grid, _turned(grid), grid[1:]) if one[1:]]  # the last is under a heading of headings
        table = max(layouts, key=_likeness_to_levels, default=[])
        likeness = _likeness_to_levels(table) if table else 0
        if lists_points := likeness < 0.5 and bool(grid[1:]) and any(map(_WORTH_HEADING.fullmatch, grid[0][1:])):
            table = grid
        if (likeness or lists_points) and (not found or table[0] == heading):
            heading = table[0]
            found += _point_criteria(table) if lists_points else _criteria(table)
    if not found:
        raise Unreadable(f"No rubric was found in this file. {LAYOUT}")
    if len(found) > MAX_CRITERIA or any(len(one.levels) > MAX_LEVELS for one in found):
        raise Unreadable(f"A rubric can have at most {MAX_CRITERIA} criteria, of {MAX_LEVELS} levels each.")
    return found


def _tidied(grid: Grid) -> Grid:
    """Without empty rows and columns, or a title above the table."""
    rows = [row for row in ([clean_line(cell) for cell in row] for row in grid) if any(row)]
    if len(rows) > _HEADER_SEARCH_ROWS + MAX_CRITERIA + MAX_LEVELS:
        return []
    while rows and (sum(map(bool, rows[0])) < 2 or re.match(r"(name|student|date|class)\w* ?:", rows[0][0], re.I)):
        del rows[0]
    return _turned([column for column in _turned(rows) if any(column)])


def _turned(grid: Grid) -> Grid:
    return [list(column) for column in zip_longest(*grid, fillvalue="")]


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _level(heading: str) -> Level:
    if not (found := _POINTS.search(heading)):
        return Level(None, heading)
    name = f"{heading[: found.start()]} {heading[found.end() :]}".strip(" ()[]:=/.,\u2013\u2014")
    name = name if _LETTER.fullmatch(name) else name.strip(" -")
    ends = sorted(_number(end) for end in found.groups()[:2] if end)
    name = "" if name.lower() in ("level", "score", "score of", "band") else " ".join(name.split())
    return Level(ends[0], name, ends[1] if ends[1:] else None, "%" in found[0])


def _standing(name: str) -> int:
    """Above 0 for a level whose name says that it is good, below for one that is not."""
    if _LETTER.fullmatch(name.upper()):
        return ord("G") - ord(name.upper()[0])
    words = re.findall(r"[a-z]+", name.lower())
    if any(word.startswith(tuple(_POOR.split())) for word in words):
        return -1
    return int(any(word.startswith(tuple(_GOOD.split())) for word in words))


def _is_level(heading: str) -> bool:
    return len(heading) <= _LONGEST_HEADING and (_level(heading).points is not None or bool(_standing(heading)))


def _likeness_to_levels(table: Grid) -> float:
    """Of its header, from 0 to 1. "Thesis (10 points)" and "1. Thesis" have numbers too, and count for less."""
    corner, *cells = table[0]
    headings = [cell for cell in cells if cell and not _WORTH_HEADING.fullmatch(cell)]
    is_named_so = bool(_NAME_ROW.fullmatch(corner)) and not any(_is_level(row[0]) for row in table[1:])
    levels = [_level(cell) for cell in headings if _is_level(cell) or is_named_so]
    if len(levels) < 2:
        return 0
    scores = (1 if is_named_so or not level.name or _standing(level.name) else 0.3 for level in levels)
    return sum(scores) / len(headings)


def _named(cell: str, high: float) -> tuple[str, float | None]:
    """A criterion's name, and its worth where that is written beside it."""
    if not (found := _WORTH_IN_NAME.search(cell[:400])) or not found.start():
        return cell, None
    worth = _number(found["times"]) * high if found["times"] else _number(found["worth"] or found["bare"])
    return cell[: found.start()], worth


def _worth(name: str, cell: str) -> float | None:
    if not cell:
        return None
    if not (found := re.fullmatch(rf"[/x\u00d7]?\s*({_NUMBER})\s*{_UNIT}?", cell, re.I)):
        raise Unreadable(f'"{name}" has the weight "{cell[:40]}". Write a number, such as 25 or 25%.')
    return _number(found[1])


def _in_hundredths(criteria: list[ReadCriterion]) -> list[ReadCriterion]:
    """A spreadsheet holds 25% as 0.25."""
    if len(criteria) > 1 and abs(sum(one.worth or 2 for one in criteria) - 1) < 0.011:
        return [replace(one, worth=round(100 * (one.worth or 0), 2)) for one in criteria]
    return criteria


def _body(table: Grid) -> Grid:
    return [row for row in table[1:] if row != table[0] and not _TOTAL_ROW.fullmatch(row[0])]


def _point_criteria(table: Grid) -> list[ReadCriterion]:
    """Each is marked from nothing up to its points, and has one description."""
    at = next(i for i, heading in enumerate(table[0]) if i and _WORTH_HEADING.fullmatch(heading))
    criteria = _in_hundredths([ReadCriterion(row[0], _worth(row[0], row[at])) for row in _body(table)])
    for criterion, row in zip(criteria, _body(table), strict=True):
        if not criterion.worth:
            raise Unreadable(f'"{row[0]}" has no points in the column "{table[0][at]}". Add them.')
        words = " ".join(filter(None, row[1:at] + row[at + 1 :]))
        criterion.levels.extend(
            [Level(0, "", criterion.worth), Level(criterion.worth, "", criterion.worth, words=words)]
        )
    return [replace(one, worth=None) for one in criteria]


def _criteria(table: Grid) -> list[ReadCriterion]:
    header, rows = table[0], _body(table)
    weights = next((i for i, heading in enumerate(header) if i and _WORTH_HEADING.fullmatch(heading)), None)
    places = [
        i
        for i, heading in enumerate(header)
        if i and heading and i != weights and (_is_level(heading) or any(row[i] for row in rows))
    ]
    levels = [_level(header[i]) for i in places]
    # A second line of heading gives the points of named levels, or the names of numbered ones.
    while rows[1:] and (second := [rows[0][i] for i in places]):
        if all(map(_POINTS.fullmatch, second)):
            levels = [replace(_level(cell), name=level.name) for level, cell in zip(levels, second, strict=True)]
        elif _NAME_ROW.fullmatch(rows[0][0]) or (not rows[0][0] and sum(map(_is_level, second)) > 1):
            levels = [replace(level, name=cell) for level, cell in zip(levels, second, strict=True)]
        else:
            break
        del rows[0]
    if numbered := [(i, level) for i, level in zip(places, levels, strict=True) if level.points is not None]:
        places, levels = [i for i, _ in numbered], [level for _, level in numbered]

    criteria = []
    for row in rows:
        if own := _described(levels, [row[i] for i in places]):
            name, worth = _named(row[0], max(level.up_to or level.points or 0 for level in own))
            name = "Overall" if len(rows) == 1 and _DESCRIPTION.fullmatch(name) else name
            criteria.append(ReadCriterion(name, (_worth(name, row[weights]) if weights else None) or worth, own))
    return _in_hundredths(criteria)


def _described(levels: list[Level], cells: list[str]) -> list[Level]:
    """One criterion's levels, lowest first. A row that only heads a section has none."""
    if not any(cells):
        return []
    own = [_CELL_POINTS.match(cell) for cell in cells]
    if all(found or not cell for found, cell in zip(own, cells, strict=True)):
        each = zip(levels, own, cells, strict=True)
        levels = [
            Level(_number(found[1]), level.name, words=cell[found.end() :]) for level, found, cell in each if found
        ]
    else:
        levels = [replace(level, words=cell) for level, cell in zip(levels, cells, strict=True)]
    if any(level.points is None for level in levels):
        lean = _standing(levels[0].name) - _standing(levels[-1].name)
        if not lean:
            raise Unreadable(f'It is not clear whether "{levels[0].name}" is the best level or the worst. {LAYOUT}')
        levels = [replace(level, points=i) for i, level in enumerate(levels[:: -1 if lean > 0 else 1], 1)]
    return sorted(levels, key=lambda level: level.points or 0)
