"""Gather the next steps that suit the kind of writing, and put them in order."""

from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.argument import argument_steps, support_steps
from ml.feedback.prose import prose_steps
from ml.feedback.reading import ACCOMPLISHED, Reading, extent, overlap

MOST_STEPS = 3

# Each situation's turn, and the trait that breaks a tie: the lower trait goes first.
PRIORITY = {
    "no-opinion": (1, "ideas"),
    "unclear-opinion": (1, "ideas"),
    "close-to-source": (1, "ideas"),
    "no-reason": (3, "ideas"),
    "point-without-example": (4, "ideas"),
    "point-without-source": (4, "ideas"),
    "no-example": (4, "ideas"),
    "no-source": (4, "ideas"),
    "thin-evidence": (4, "ideas"),
    "loose-evidence": (4, "ideas"),
    "unexplained-quotation": (4, "ideas"),
    "new-paragraph": (5, "organization"),
    "long-paragraph": (5, "organization"),
    "long-sentence": (5, "sentences"),
    "unanswered-other-side": (6, "ideas"),
    "no-ending": (7, "organization"),
    "no-opening": (8, "organization"),
    "unlinked-point": (9, "cohesion"),
    "same-opening": (9, "sentences"),
    "same-story-opening": (9, "sentences"),
    "no-feeling": (10, "ideas"),
    "no-speech": (10, "ideas"),
}
SEVERE_TURN = 2
# These ask for nearly the same action, so a student gets only the first.
ONE_OF = {"point-without-example", "point-without-source", "no-example", "no-source", "thin-evidence", "loose-evidence"}


def find_steps(essay: Reading) -> list[Finding]:
    def urgency(found: Finding) -> tuple[int, float]:
        turn, trait = PRIORITY[found.situation]
        return SEVERE_TURN if found.severe else turn, essay.analysis.traits.get(trait, 0)

    steps: list[Finding] = []
    for found in sorted(_candidates(essay), key=urgency):
        if not any(_repeats(found, earlier) for earlier in steps):
            steps.append(found)
    return steps[:MOST_STEPS] or [_go_further(essay)]


def _repeats(found: Finding, earlier: Finding) -> bool:
    if found.situation == earlier.situation or {found.situation, earlier.situation} <= ONE_OF:
        return True
    return bool(found.quote and earlier.quote and overlap(found.quote, earlier.quote))


def _candidates(essay: Reading) -> Iterator[Finding]:
    if essay.kind == "argument":
        yield from argument_steps(essay)
    elif essay.kind == "narrative":
        yield from _story_steps(essay)
    elif essay.kind != "summary":
        yield from support_steps(essay)
    yield from _source_steps(essay)
    yield from prose_steps(essay)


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
    if essay.kind == "source-response":
        cited = essay.analysis.copied or cues.SOURCE.search(essay.text) or cues.QUOTATION_MARK.search(essay.text)
        if not cited and not essay.has("Evidence"):
            yield Finding("no-source")


def _go_further(essay: Reading) -> Finding:
    """A step that suits any essay of its kind, for when no rule has anything to say."""
    if essay.kind == "summary":
        return Finding("check-summary")
    fullest = essay.quote(essay.fullest_sentences()[0])
    if essay.kind == "narrative":
        return Finding("picture-moment", fullest)
    claims = [span for span in essay.sure("Claim") if essay.words(extent(span)) >= 6]
    # The best reason outside the introduction has the most to build on.
    claims.sort(key=lambda span: (span.start > essay.paragraphs[0][1], span.strength))
    quote = essay.quote_span(claims[-1]) if claims else fullest
    if essay.kind == "argument" and claims and essay.analysis.quality >= ACCOMPLISHED:
        return Finding("test-reason", quote)
    return Finding("why-it-matters", quote)
