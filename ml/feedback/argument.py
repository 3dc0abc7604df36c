"""Next steps about the parts that an argument, an explanation or a response to a text already has."""

from collections.abc import Iterator

from ml.analysis import Span
from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.reading import Reading, extent, overlap

# Evidence of this many words that has an example and is still thin needs tying to its point, not another detail.
AMPLE_EVIDENCE = 50
# In characters from the end of an objection: its answer may begin the next paragraph, or come later in its own.
REPLY_NEAR, REPLY_FAR = 200, 600


def element_steps(essay: Reading) -> Iterator[Finding]:
    if essay.kind == "argument":
        yield from _opinion(essay)
    yield from _thin_evidence(essay)
    yield from _support(essay)
    if essay.kind == "argument" or "Rebuttal" in essay.aims.required:
        yield from _other_side(essay)


def _support(essay: Reading) -> Iterator[Finding]:
    for claim in essay.sure("Claim") if "Evidence" in essay.aims.required else []:
        if not essay.is_preview_or_recap(claim) and not _may_have_evidence(essay, claim):
            situation = "point-without-source" if essay.kind == "source-response" else "point-without-example"
            yield Finding(situation, essay.quote_span(claim))


def _thin_evidence(essay: Reading) -> Iterator[Finding]:
    """The thinnest piece first, quoted from where its label stands on the marking page."""
    for evidence in sorted(filter(essay.is_thin, essay.sure("Evidence")), key=lambda span: span.strength):
        piece = extent(evidence)
        has_details = essay.is_copied(piece) or (
            essay.words(piece) >= AMPLE_EVIDENCE
            and any(cue.search(essay.text, *piece) for cue in (cues.EXAMPLE, cues.ANECDOTE, cues.SOURCE))
        )
        if has_details and not cues.EXPLAINS.search(essay.text, *piece):
            situation = "loose-evidence"
        else:
            situation = "thin-source-evidence" if essay.passage else "thin-evidence"
        yield Finding(situation, essay.quote_start(evidence))


def _opinion(essay: Reading) -> Iterator[Finding]:
    if (positions := essay.sure("Position")) and all(map(essay.is_thin, positions)):
        yield Finding("unclear-opinion", essay.quote_span(positions[0]))


def _may_have_evidence(essay: Reading, claim: Span) -> bool:
    paragraph = essay.paragraph_of(claim)
    later = [span for span in essay.spans if span.start >= claim.end]
    if later and later[0].label == "Evidence":
        return True
    if len(essay.paragraphs) == 1:
        # With no paragraphs to go by, a list of reasons may share the evidence that follows it.
        if any(span.label == "Evidence" for span in later):
            return True
    elif any(span.label == "Evidence" and overlap(paragraph, extent(span)) for span in essay.spans):
        return True
    # The tagger may have missed it, or called it something else.
    rest = (claim.end, paragraph[1])
    return essay.words(rest) >= 25 or bool(cues.EXAMPLE.search(essay.text, claim.start, paragraph[1]))


def _other_side(essay: Reading) -> Iterator[Finding]:
    """An objection that the student chose to raise needs an answer, whether or not one is required."""
    for objection in essay.sure("Counterclaim"):
        answered = any(span.label == "Rebuttal" and span.start >= objection.start for span in essay.spans)
        # The tagger misses many rebuttals, so a "but" soon after the objection begins also counts as one.
        reach = min(max(essay.paragraph_of(objection)[1] - objection.end, REPLY_NEAR), REPLY_FAR)
        hinted = cues.REPLY.search(essay.text, objection.start + 15, objection.end + reach)
        if not answered and not hinted:
            yield Finding("unanswered-other-side", essay.quote_span(objection))
