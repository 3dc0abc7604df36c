"""Next steps about the parts that an argument, an explanation or a response to a text already has."""

from collections.abc import Iterator

from ml.analysis import Span
from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.reading import Reading, extent, overlap

# A span's strength, below which it reads as an attempt that did not work.
THIN = -0.35
# Evidence of this many words that still does not work needs tying to its point, not another detail.
AMPLE_EVIDENCE = 50


def element_steps(essay: Reading) -> Iterator[Finding]:
    if essay.kind == "argument":
        yield from _opinion(essay)
    yield from _support(essay)
    if essay.kind == "argument" or "Rebuttal" in essay.aims.required:
        yield from _other_side(essay)


def _support(essay: Reading) -> Iterator[Finding]:
    for claim in essay.sure("Claim") if "Evidence" in essay.aims.required else []:
        if not _is_preview_or_recap(essay, claim) and not _may_have_evidence(essay, claim):
            situation = "point-without-source" if essay.kind == "source-response" else "point-without-example"
            yield Finding(situation, essay.quote_span(claim))
    for evidence in sorted(essay.sure("Evidence"), key=lambda span: span.strength):
        if evidence.strength >= THIN:
            break
        sentences = essay.sentences_in(extent(evidence))
        if sentences and (essay.words(extent(evidence)) >= AMPLE_EVIDENCE or essay.is_copied(extent(evidence))):
            yield Finding("loose-evidence", essay.quote(sentences[-1]))
        else:
            yield Finding("thin-evidence", essay.quote_span(evidence))
    for paragraph in essay.paragraphs:
        found = cues.FINAL_QUOTATION.search(essay.text, *paragraph)
        # A quotation that is the whole paragraph, or that opens or closes the essay, is not there as evidence.
        if found and found.start() > paragraph[0] and not essay.in_frame(found.span()):
            yield Finding("unexplained-quotation", essay.quote(found.span()))


def _opinion(essay: Reading) -> Iterator[Finding]:
    if (positions := essay.sure("Position")) and all(span.strength < THIN for span in positions):
        yield Finding("unclear-opinion", essay.quote_span(positions[0]))


def _is_preview_or_recap(essay: Reading, claim: Span) -> bool:
    """Reasons listed in an introduction or a conclusion have their evidence elsewhere."""
    paragraph = essay.paragraph_of(claim)
    return len(essay.paragraphs) > 1 and (paragraph == essay.paragraphs[0] or essay.in_frame(paragraph))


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
        hinted = cues.REPLY.search(essay.text, objection.start + 15, objection.end + 200)
        if not answered and not hinted:
            yield Finding("unanswered-other-side", essay.quote_span(objection))
