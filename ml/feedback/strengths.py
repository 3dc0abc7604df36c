"""Find the best real attempt in an essay."""

from collections.abc import Iterator

from ml.analysis import Span
from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.borrowing import shared_terms
from ml.feedback.reading import LETTER, Reading, extent, overlap

# For each kind, the elements worth naming: their situation, and a head start for the harder moves.
_EXPLAINING = {"Position": ("states-main-idea", 0.1), "Claim": ("makes-point", 0), "Evidence": ("gives-detail", 0.1)}
ELEMENTS = {
    "argument": {
        "Rebuttal": ("answers-other-side", 0.2),
        "Position": ("states-opinion", 0.1),
        "Evidence": ("gives-support", 0.1),
        "Claim": ("gives-reason", 0.1),
        "Counterclaim": ("names-other-side", 0),
        "Lead": ("opens", -0.3),
        "Concluding Statement": ("closes", -0.3),
    },
    "explanation": _EXPLAINING,
    # What the tagger calls evidence here is most of the answer, so it points to nothing.
    "source-response": {"Position": ("answers-question", 0.1), "Claim": ("makes-point", 0)},
}
CUES = {
    "argument": [(cues.OPINION, "states-opinion"), (cues.EXAMPLE, "gives-example"), (cues.REASON, "says-why")],
    "explanation": [(cues.EXAMPLE, "gives-example"), (cues.REASON, "says-why")],
    "source-response": [
        (cues.EXPLAINS, "explains-source"),
        (cues.REASON, "says-why"),
        (cues.SOURCE, "uses-source"),
        (cues.EXAMPLE, "gives-example"),
    ],
    "summary": [(cues.REASON, "says-why"), (cues.SOURCE, "uses-source")],
    "narrative": [(cues.SPEECH, "uses-speech"), (cues.FEELING, "names-feeling"), (cues.TIME, "marks-time")],
}


def find_strength(essay: Reading, questioned: list[Stretch]) -> Finding | None:
    """Praise for a sentence that a step finds fault with reads as a contradiction, so only a fragment is worse."""
    last_resort = None
    for found in _candidates(essay):
        if found.quote and _is_own(essay, found.quote):
            if not any(overlap(found.quote, other) for other in questioned):
                return found
            last_resort = last_resort or found
    pieces = (essay.quote(stretch) for stretch in _own_stretches(essay))
    return last_resort or next((Finding("shares-idea", piece) for piece in pieces if _is_own(essay, piece)), None)


def _is_own(essay: Reading, quote: Stretch) -> bool:
    """Outside a story, words in quotation marks are someone else's, even when we have not seen their source."""
    if essay.kind != "narrative" and essay.quoted_share(quote) >= 0.6:
        return False
    return not essay.is_borrowed(quote)


def _candidates(essay: Reading) -> Iterator[Finding]:
    """From the most telling to the most general."""
    yield from _elements(essay)
    for cue, situation in CUES[essay.kind]:
        yield from (Finding(situation, quote) for quote in essay.matching(cue))
    for stretch in essay.fullest_sentences:
        yield Finding(_attempt(essay, stretch), essay.quote(stretch))


def _attempt(essay: Reading, sentence: Stretch) -> str:
    if essay.kind == "narrative":
        return "tells-story"
    # Without the passage we cannot tell whose words they are, or that they retell anything.
    about_passage = shared_terms(essay.read(sentence), essay.passage) >= 2
    if not about_passage or cues.SIGNPOST.search(essay.text, *sentence) or essay.is_copied(sentence):
        return "shares-idea"
    return {"summary": "retells", "source-response": "own-detail"}.get(essay.kind, "shares-idea")


def _elements(essay: Reading) -> Iterator[Finding]:
    named = ELEMENTS.get(essay.kind, {})
    spans = [span for label in named for span in essay.sure(label) if not essay.is_thin(span)]
    if not essay.has("Counterclaim"):
        # A reply to nothing is probably a mislabelled reason.
        spans = [span for span in spans if span.label != "Rebuttal"]

    def merit(span: Span) -> float:
        return span.confidence + span.strength / 2 + named[span.label][1]

    for span in sorted(spans, key=merit, reverse=True):
        if span.label == "Evidence":
            # The example itself shows more than the general sentence that leads up to it.
            examples = (quote for quote in essay.matching(cues.EXAMPLE) if overlap(quote, extent(span)))
            yield from (Finding("gives-example", quote) for quote in examples)
        quote = essay.quote_span(span)
        # Shown alone, a question does not look like an opinion, a reason or a detail.
        asks = span.label != "Lead" and essay.read(quote).endswith("?")
        # The praise is for the whole part, not only for the words shown.
        if not asks and not essay.is_copied(extent(span)):
            yield Finding(named[span.label][0], quote)


def _own_stretches(essay: Reading) -> Iterator[Stretch]:
    """What is left of each sentence between its copied parts, where that is enough to be an idea."""
    for start, end in essay.sentences:
        for copied_start, copied_end in [*sorted(essay.analysis.copied), (end, end)]:
            gap = (start, min(copied_start, end))
            if essay.words(gap) >= 5 and LETTER.search(essay.text, *gap):
                yield gap
            start = max(start, copied_end)
