"""What an evaluation is given: marked essays, and the rules for using their marks."""

from dataclasses import dataclass, field

from ml.context import Context
from ml.scale import Scale

METHODS = ("models", "length")


class NothingToMeasure(Exception):
    """The message says why."""


@dataclass(frozen=True, eq=False)
class Essay:
    where: str  # its row in a table, or its id in a corpus
    prompt: str
    text: str
    context: Context
    mark: float
    groups: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sample:
    essays: list[Essay]
    scales: dict[str, Scale]  # by prompt
    left_out: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    notes: list[str] = field(default_factory=list)  # what the reader assumed


@dataclass(frozen=True)
class Protocol:
    marks: int = 0  # how many essays of each class are learned from, and so not judged
    simulated: bool = False  # many classes are drawn from each prompt, which is otherwise one class
    fewest: int = 0  # a prompt needs this many scored essays, and then marks that differ
    method: str = METHODS[0]
