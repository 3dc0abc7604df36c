"""What a student is told, and the findings that it is worded from."""

from dataclasses import dataclass, field

Stretch = tuple[int, int]


@dataclass(frozen=True)
class Advice:
    text: str  # shown under essay[start:end], which it does not repeat
    start: int | None  # None, like end, when the advice is about something missing
    end: int | None


@dataclass(frozen=True)
class Feedback:
    strength: Advice | None
    steps: list[Advice]  # the next step, then up to two that are folded away
    pattern: str  # "" when there is none


@dataclass(frozen=True)
class Finding:
    """Something worth saying, before it is put into words."""

    situation: str  # a key of ml.feedback.wording.WORDING
    quote: Stretch | None = None
    blanks: dict[str, str | int] = field(default_factory=dict)
    severe: bool = False  # it makes the essay hard to read, so it goes ahead of its usual turn
