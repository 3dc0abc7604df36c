"""Gather the next steps that suit the kind of writing, and put them in order."""

from collections.abc import Iterator
from typing import NamedTuple

from ml.feedback.advice import Finding, Stretch
from ml.feedback.argument import element_steps
from ml.feedback.fallback import go_further, on_ideas
from ml.feedback.missing import missing_steps
from ml.feedback.prose import prose_steps
from ml.feedback.reading import Reading, overlap
from ml.feedback.source import source_steps
from ml.feedback.story import story_steps

MOST_STEPS = 3


class Rank(NamedTuple):
    turn: int
    trait: str  # breaks a tie: the lower trait goes first
    focus: str  # a key of ml.feedback.aims.FOCUSES


PRIORITY = {
    "no-opinion": Rank(1, "ideas", "opinion"),
    "no-main-idea": Rank(1, "ideas", "opinion"),
    "unclear-opinion": Rank(1, "ideas", "opinion"),
    "close-to-source": Rank(1, "ideas", "evidence"),
    "quoted-summary": Rank(1, "ideas", "evidence"),
    "unmarked-quotation": Rank(1, "ideas", "evidence"),
    "no-reason": Rank(3, "ideas", "evidence"),
    "no-point": Rank(3, "ideas", "evidence"),
    "point-without-example": Rank(4, "ideas", "evidence"),
    "point-without-source": Rank(4, "ideas", "evidence"),
    "no-example": Rank(4, "ideas", "evidence"),
    "no-detail": Rank(4, "ideas", "evidence"),
    "no-source": Rank(4, "ideas", "evidence"),
    "thin-evidence": Rank(4, "ideas", "evidence"),
    "thin-source-evidence": Rank(4, "ideas", "evidence"),
    "loose-evidence": Rank(4, "ideas", "evidence"),
    "unexplained-quotation": Rank(4, "ideas", "evidence"),
    "own-view": Rank(4, "ideas", "opinion"),
    "no-feeling": Rank(4, "ideas", "evidence"),
    "no-own-feeling": Rank(4, "ideas", "evidence"),
    "new-scene": Rank(5, "organization", "paragraphs"),
    "new-paragraph": Rank(5, "organization", "paragraphs"),
    "long-paragraph": Rank(5, "organization", "paragraphs"),
    "long-sentence": Rank(5, "sentences", "sentences"),
    "no-other-side": Rank(6, "ideas", "other-side"),
    "no-answer": Rank(6, "ideas", "other-side"),
    "unanswered-other-side": Rank(6, "ideas", "other-side"),
    "unfinished": Rank(7, "organization", "opening-ending"),
    "no-ending": Rank(7, "organization", "opening-ending"),
    "no-closing": Rank(7, "organization", "opening-ending"),
    "no-opening": Rank(8, "organization", "opening-ending"),
    "no-introduction": Rank(8, "organization", "opening-ending"),
    "unlinked-point": Rank(9, "cohesion", "linking"),
    "same-opening": Rank(9, "sentences", "sentences"),
    "same-story-opening": Rank(9, "sentences", "sentences"),
    "same-pronoun": Rank(9, "sentences", "sentences"),
    "reported-speech": Rank(10, "ideas", "evidence"),
    "no-speech": Rank(10, "ideas", "evidence"),
    "check-sentence": Rank(11, "conventions", "language"),
}
SEVERE_TURN = 2
THIN_EVIDENCE = {"thin-evidence", "thin-source-evidence", "loose-evidence"}
# Each set asks for nearly the same action, so a student gets only the first.
ALIKE = [
    {"close-to-source", "quoted-summary", "unmarked-quotation"},
    {"point-without-example", "point-without-source", "no-example", "no-detail", "no-source", *THIN_EVIDENCE},
]
FORM = ("paragraphs", "sentences", "linking")


def choose_steps(essay: Reading) -> list[Finding]:
    """There is always one. A student who would hear only about form is also asked about what they said."""
    steps = find_steps(essay)
    if not steps:
        return [go_further(essay)]
    if len(steps) < MOST_STEPS and all(PRIORITY[step.situation].focus in FORM for step in steps):
        further = on_ideas(essay)
        return steps if any(_repeats(further, step) for step in steps) else [*steps, further]
    return steps


def find_steps(essay: Reading) -> list[Finding]:
    def urgency(found: Finding) -> tuple[bool, int, float]:
        turn, trait, focus = PRIORITY[found.situation]
        return focus != essay.aims.focus, SEVERE_TURN if found.severe else turn, essay.analysis.traits.get(trait, 0)

    steps: list[Finding] = []
    for found in sorted(_candidates(essay), key=urgency):
        if not any(_repeats(found, earlier) for earlier in steps):
            steps.append(found)
    return steps[:MOST_STEPS]


def _repeats(found: Finding, earlier: Finding) -> bool:
    if found.situation == earlier.situation or any({found.situation, earlier.situation} <= one for one in ALIKE):
        return True
    # Thin evidence is often a run-on too, and dividing it does not mend it.
    if earlier.situation == "long-sentence" and found.situation in THIN_EVIDENCE:
        return False
    return bool(found.quote and earlier.quote and overlap(found.quote, earlier.quote))


def _candidates(essay: Reading) -> Iterator[Finding]:
    if essay.is_tagged:
        yield from missing_steps(essay)
        yield from element_steps(essay)
    elif essay.kind == "narrative":
        yield from story_steps(essay)
    yield from source_steps(essay)
    yield from prose_steps(essay)
    if essay.aims.focus == "language":
        yield from _language_steps(essay)


def _language_steps(essay: Reading) -> Iterator[Finding]:
    """The sentence with most notes. Without this focus, the language pattern says enough."""
    noted = [note.start for note in essay.analysis.notes if not essay.is_copied((note.start, note.end))]

    def notes_in(sentence: Stretch) -> int:
        return sum(sentence[0] <= start < sentence[1] for start in noted)

    if notes_in(worst := max(essay.sentences, key=notes_in)):
        yield Finding("check-sentence", essay.quote(worst))
