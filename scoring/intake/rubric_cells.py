"""What one cell of a rubric says: a level, its points, or a criterion's weight."""

import re
from dataclasses import dataclass

from scoring.intake.documents import Unreadable

_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
_POINT_WORD = r"(?:points?|pts?\b\.?|marks?)"
_UNIT = rf"(?:%|percent|{_POINT_WORD})"
_BAND = rf"(?P<first>{_NUMBER})\s*%?(?:\s*(?:-|\u2013|\u2014|to)\s*>?(?P<second>{_NUMBER}))?"
POINTS = re.compile(
    rf"(?P<under>(?:below|under|less than|<)\s*)?{_BAND}\s*(?P<unit>{_UNIT})?"
    r"(?:(?P<down>\s*(?:and|or) (?:below|under|less))|(?P<up>\+|\s*(?:and|or) (?:above|over|more)))?(?!\w)",
    re.I,
)
_IN_A_CELL = rf"\(?{_BAND}\s*{_POINT_WORD}\)?"
_CELL_POINTS = [
    re.compile(rf"^{_IN_A_CELL}(?!\w)[\s:.\u2013\u2014-]*", re.I),
    re.compile(rf"\s*\({_BAND}\s*{_POINT_WORD}\)\.?$", re.I),
]
_TIMES = rf"(?:\bx|\u00d7)\s*(?P<times>{_NUMBER})|(?P<times_after>{_NUMBER})\s*(?:x\b|\u00d7)"
_WORTH_IN_NAME = re.compile(
    rf"[\s(\[:,\u2013-]+(?:{_TIMES}|(?P<worth>{_NUMBER})\s*{_UNIT}|(?<=\()(?P<bare>{_NUMBER})(?=\)))[)\]]?", re.I
)
_WORTH_IN_CELL = re.compile(rf"{_TIMES}|[_ ]*/?\s*(?P<worth>{_NUMBER})\s*{_UNIT}?", re.I)
WORTH_HEADING = re.compile(
    r"(weight\w*|worth|multiplier|(%|percent\w*)( of .*)?"
    r"|(max\w*|total|possible)? ?(points|marks)( possible)?|max|out of)\W*",
    re.I,
)
_LETTER = re.compile(r"[A-F][+\u2212-]?")
_GOOD = "excel exceed advanced exemplary outstanding distinguished master expert accomplished strong proficient good"
_POOR = "begin emerg poor below limited novice inadequate unsatisf needs weak minimal missing developing approach not"
_MIDDLING = re.compile(r"(fair|satisfactory|adequate|meets?|meeting|secure|competent|basic|average)\b", re.I)
LONGEST_HEADING = 60


@dataclass(frozen=True)
class Level:
    points: float | None
    name: str
    up_to: float | None = None  # of a band such as 90-100
    is_percent: bool = False
    words: str = ""

    @property
    def top(self) -> float:
        return self.up_to or self.points or 0


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _ends(found: re.Match[str]) -> list[float]:
    return sorted(_number(end) for end in found.group("first", "second") if end)


def level_of(heading: str) -> Level:
    # In "Level 4 (19-24 marks)", the band is the points.
    found = max(POINTS.finditer(heading[:400]), key=lambda one: bool(one["second"] or one["unit"]), default=None)
    if not found:
        return Level(None, heading)
    name = " ".join(f"{heading[: found.start()]} {heading[found.end() :]}".strip(" ()[]:=/.,\u2013\u2014").split())
    name = name if _LETTER.fullmatch(name) else name.strip(" -")
    name = "" if name.lower() in ("level", "score", "score of", "band") else name
    ends = _ends(found)
    if found["under"] or found["down"]:
        ends = [0, ends[0]]
    elif found["up"]:
        ends = [ends[0], 100 if 20 < ends[0] < 100 else ends[0]]
    return Level(ends[0], name, ends[1] if ends[1:] else None, "%" in found[0])


def level_in_cell(cell: str, name: str) -> Level | None:
    """From a descriptor that starts or ends with its own points."""
    if found := _CELL_POINTS[0].search(cell[:400]) or (len(cell) < 2000 and _CELL_POINTS[1].search(cell)):
        low, *high = _ends(found)
        return Level(low, name, high[0] if high else None, words=cell[: found.start()] + cell[found.end() :])
    return None


def standing(name: str) -> int:
    """Above 0 for a level whose name says that it is good, below for one that is not."""
    if _LETTER.fullmatch(name.upper()):
        return ord("G") - ord(name.upper()[0])
    words = re.findall(r"[a-z]+", name.lower())
    if any(word.startswith(tuple(_POOR.split())) and not word.startswith("note") for word in words):
        return -1
    return int(any(word.startswith(tuple(_GOOD.split())) for word in words))


def names_a_level(name: str) -> bool:
    return bool(standing(name) or _MIDDLING.match(name))


def is_level(heading: str) -> bool:
    return len(heading) <= LONGEST_HEADING and (level_of(heading).points is not None or names_a_level(heading))


def _worth(found: re.Match[str], high: float) -> float:
    parts = found.groupdict()
    if times := parts["times"] or parts["times_after"]:
        return _number(times) * high
    return _number(parts["worth"] or parts["bare"])


def name_and_worth(cell: str, high: float) -> tuple[str, float | None]:
    """`high` is the criterion's top mark, which "x2" doubles. What follows the worth is a description."""
    found = _WORTH_IN_NAME.search(cell[:400])
    return (cell[: found.start()], _worth(found, high)) if found and found.start() else (cell, None)


def worth_in(cell: str, name: str, high: float) -> float | None:
    if not cell.strip("_ "):
        return None
    if not (found := _WORTH_IN_CELL.fullmatch(cell[:400])):
        raise Unreadable(f'"{name}" has the weight "{cell[:40]}". Write a number, such as 25, 25% or x2.')
    return _worth(found, high)
