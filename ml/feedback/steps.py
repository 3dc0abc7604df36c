"""Gather the next steps that suit the kind of writing, and put them in order."""

from collections.abc import Iterator
from typing import NamedTuple

from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.argument import element_steps
from ml.feedback.missing import missing_steps
from ml.feedback.prose import prose_steps
from ml.feedback.reading import ACCOMPLISHED, Reading, overlap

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
    "no-reason": Rank(3, "ideas", "evidence"),
    "no-point": Rank(3, "ideas", "evidence"),
    "point-without-example": Rank(4, "ideas", "evidence"),
    "point-without-source": Rank(4, "ideas", "evidence"),
    "no-example": Rank(4, "ideas", "evidence"),
    "no-detail": Rank(4, "ideas", "evidence"),
    "no-source": Rank(4, "ideas", "evidence"),
    "thin-evidence": Rank(4, "ideas", "evidence"),
    "loose-evidence": Rank(4, "ideas", "evidence"),
    "unexplained-quotation": Rank(4, "ideas", "evidence"),
    "new-paragraph": Rank(5, "organization", "paragraphs"),
    "long-paragraph": Rank(5, "organization", "paragraphs"),
    "long-sentence": Rank(5, "sentences", "sentences"),
    "no-other-side": Rank(6, "ideas", "other-side"),
    "no-answer": Rank(6, "ideas", "other-side"),
    "unanswered-other-side": Rank(6, "ideas", "other-side"),
    "no-ending": Rank(7, "organization", "opening-ending"),
    "no-closing": Rank(7, "organization", "opening-ending"),
    "no-opening": Rank(8, "organization", "opening-ending"),
    "no-introduction": Rank(8, "organization", "opening-ending"),
    "unlinked-point": Rank(9, "cohesion", "linking"),
    "same-opening": Rank(9, "sentences", "sentences"),
    "same-story-opening": Rank(9, "sentences", "sentences"),
    "no-feeling": Rank(10, "ideas", "evidence"),
    "no-speech": Rank(10, "ideas", "evidence"),
    "check-sentence": Rank(11, "conventions", "language"),
}
SEVERE_TURN = 2
# These ask for nearly the same action, so a student gets only the first.
ONE_OF = set(
    "point-without-example point-without-source no-example no-detail no-source thin-evidence loose-evidence".split()
)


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
    if found.situation == earlier.situation or {found.situation, earlier.situation} <= ONE_OF:
        return True
    return bool(found.quote and earlier.quote and overlap(found.quote, earlier.quote))


def _candidates(essay: Reading) -> Iterator[Finding]:
    if essay.is_tagged:
        yield from missing_steps(essay)
        yield from element_steps(essay)
    elif essay.kind == "narrative":
        yield from _story_steps(essay)
    yield from _source_steps(essay)
    yield from prose_steps(essay)
    if essay.aims.focus == "language":
        yield from _language_steps(essay)


def _story_steps(essay: Reading) -> Iterator[Finding]:
    if essay.analysis.quality < ACCOMPLISHED:
        if not cues.FEELING.search(essay.text):
            yield Finding("no-feeling")
        if not cues.QUOTATION_MARK.search(essay.text):
            yield Finding("no-speech")


def _source_steps(essay: Reading) -> Iterator[Finding]:
    if essay.kind == "summary" or essay.copied_share((0, len(essay.text))) > 0.5:
        for sentence in essay.sentences:
            if essay.copied_share(sentence) > 0.7 and not cues.QUOTATION_MARK.search(essay.text, *sentence):
                yield Finding("close-to-source", essay.quote(sentence))
    if essay.kind == "source-response" and "Evidence" in essay.aims.required:
        cited = essay.analysis.copied or cues.SOURCE.search(essay.text) or cues.QUOTATION_MARK.search(essay.text)
        if not cited and not essay.has("Evidence"):
            yield Finding("no-source")


def _language_steps(essay: Reading) -> Iterator[Finding]:
    """The sentence with most notes. Without this focus, the language pattern says enough."""
    noted = [note.start for note in essay.analysis.notes if not essay.is_copied((note.start, note.end))]

    def notes_in(sentence: Stretch) -> int:
        return sum(sentence[0] <= start < sentence[1] for start in noted)

    if notes_in(worst := max(essay.sentences, key=notes_in)):
        yield Finding("check-sentence", essay.quote(worst))
