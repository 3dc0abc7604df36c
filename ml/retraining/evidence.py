"""What a school's teachers have decided, and which assignments teach a model and which judge it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from ml.analysis import Span
from ml.context import Context
from ml.discourse.relabelling import Correction
from ml.training.corpora import shuffled

LEAST_IN_A_SET = 5
LEAST_TO_LEARN, LEAST_TO_COMPARE, LEAST_MARKS = 4, 4, 100  # assignments, assignments, and marks in all
HELD_OUT_ONE_IN = 3
MOST_ACCEPTED = 0.2

Progress = Callable[[str, int, int], None]  # a stage, and how much of it is done. It raises to stop the work.


@dataclass(frozen=True)
class MarkSet:
    """One teacher's marks in one assignment. They can be compared with each other, and with no others."""

    assignment: str
    teacher: str
    family: str


@dataclass(frozen=True, eq=False)
class Example:
    """A mark that is the teacher's own, on any scale."""

    set: MarkSet
    text: str
    context: Context
    mark: float
    is_changed: bool = False  # from a suggestion that the teacher saw


Features = dict[Example, dict[str, float]]  # the hat's inputs


@dataclass(frozen=True, eq=False)
class Relabelled:
    assignment: str
    text: str
    context: Context
    spans: list[Span]  # the tagger's, with the corrections laid over them
    corrections: list[Correction]


@dataclass(frozen=True)
class Tally:
    """How the marks of one set came about."""

    unseen: int = 0
    changed: int = 0
    accepted: int = 0

    @property
    def own(self) -> int:
        return self.unseen + self.changed

    @property
    def changes_are_typical(self) -> bool:
        """Unless nearly all were changed, the changed ones are the live model's misses, and any other model gains."""
        return self.accepted <= MOST_ACCEPTED * (self.accepted + self.own)

    @property
    def comparable(self) -> int:
        return self.own if self.changes_are_typical else self.unseen


@dataclass(frozen=True)
class Evidence:
    examples: list[Example]
    accepted: dict[MarkSet, int] = field(default_factory=dict)  # only counted, to tell how the examples were picked
    relabelled: list[Relabelled] = field(default_factory=list)


@dataclass(frozen=True)
class Split:
    learn: set[MarkSet]
    compare: set[MarkSet]


class TooLittle(Exception):
    """The message says how much is needed."""


def assignments_of(sets: Iterable[MarkSet]) -> set[str]:
    return {one.assignment for one in sets}


def split(tallies: dict[MarkSet, Tally], already_learned: Collection[str]) -> Split:
    """Holds out whole assignments, never one that the live model learned from, in an order that nothing changes."""
    parts, found = Split(set(), set()), [(False, 0, 0, 0)]
    for family in {one.family for one in tallies}:
        sets = {one for one, tally in tallies.items() if one.family == family and tally.own >= LEAST_IN_A_SET}
        fair = {one for one in sets if tallies[one].comparable >= LEAST_IN_A_SET}
        count, marks = len(assignments_of(sets)), sum(tallies[one].own for one in sets)
        fresh = shuffled(assignments_of(fair) - set(already_learned))
        enough = count >= LEAST_TO_LEARN + LEAST_TO_COMPARE and marks >= LEAST_MARKS
        found.append((enough, marks, count, len(fresh)))
        if enough and len(fresh) >= LEAST_TO_COMPARE:
            held_out = fresh[: max(LEAST_TO_COMPARE, count // HELD_OUT_ONE_IN)]
            parts.compare.update(one for one in fair if one.assignment in held_out)
            parts.learn.update(one for one in sets if one.assignment not in held_out)
    if parts.learn:
        return parts
    enough, marks, count, unlearned = max(found)
    if enough:
        raise TooLittle(
            f"Retraining needs {LEAST_TO_COMPARE} assignments to compare on: new to the live model, and each with "
            f"{LEAST_IN_A_SET} marks given with the suggestion hidden. So far there are {unlearned}."
        )
    raise TooLittle(
        f"Retraining needs {LEAST_MARKS} of teachers' own marks across {LEAST_TO_LEARN + LEAST_TO_COMPARE} assignments "
        f"in one kind of writing, with at least {LEAST_IN_A_SET} in each. So far there are {marks} across {count}."
    )
