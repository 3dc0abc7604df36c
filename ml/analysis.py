"""What the models find in one essay. Plain data, cheap to import; offsets count Unicode code points."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

TRAITS = ("ideas", "organization", "cohesion", "vocabulary", "sentences", "conventions")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    label: str  # one of ml.labels.ELEMENTS
    confidence: float  # the chance that a person would mark much the same span
    strength: float  # -1 ineffective, 0 adequate, 1 effective


@dataclass(frozen=True)
class Note:
    start: int
    end: int
    kind: str  # "spelling" or "grammar"
    rule: str  # notes that share a rule are one pattern
    message: str
    fix: str | None  # what to write in place of text[start:end], when that is sure


def without_overlaps(notes: Iterable[Note]) -> list[Note]:
    """In the order of the text. Of two that start together, the one listed first is kept."""
    kept: list[Note] = []
    for note in sorted(notes, key=lambda note: note.start):
        if not kept or note.start >= kept[-1].end:
            kept.append(note)
    return kept


@dataclass(frozen=True)
class Flag:
    name: str
    evidence: str


@dataclass(frozen=True)
class Analysis:
    quality: float  # on the six-point rubric, not clipped to it
    base: float  # base plus the parts is the quality
    parts: dict[str, float]
    error: float  # people's marks lay this close to the quality 9 times in 10
    traits: dict[str, float]  # TRAITS, each from 1 to 6
    features: dict[str, float]  # the hat's inputs
    spans: list[Span]
    notes: list[Note]
    flags: list[Flag]
    sentences: list[tuple[int, int]]
    copied: list[tuple[int, int]]  # stretches found word for word in the task or passage
    against_passage: dict[str, float] = field(default_factory=dict)  # content and wording, each from 1 to 6

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """The reverse of `dataclasses.asdict`."""
        nested: dict[str, Any] = {
            "spans": [Span(**span) for span in stored["spans"]],
            "notes": [Note(**note) for note in stored["notes"]],
            "flags": [Flag(**flag) for flag in stored["flags"]],
            "sentences": [tuple(sentence) for sentence in stored["sentences"]],
            "copied": [tuple(stretch) for stretch in stored["copied"]],
        }
        return cls(**(stored | nested))


@dataclass(frozen=True)
class Declined:
    """No honest mark can be suggested for this text."""

    reason: str
