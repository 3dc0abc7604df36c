"""Next steps about the parts of an argument, some of which an explanation or a response to a text has too."""

from collections.abc import Iterator

from ml.analysis import Span
from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.reading import ACCOMPLISHED, Reading, extent, overlap

# A span's strength, below which it reads as an attempt that did not work.
THIN = -0.35
# In fewer words than this, the opening and the ending are not yet the thing to work on.
FULL_ESSAY = 120
# Evidence of this many words that still does not work needs tying to its point, not another detail.
AMPLE_EVIDENCE = 50


def argument_steps(essay: Reading) -> Iterator[Finding]:
    yield from _opinion(essay)
    yield from _reasons(essay)
    yield from support_steps(essay)
    yield from _other_side(essay)
    yield from _ending(essay)
    yield from _opening(essay)


def support_steps(essay: Reading) -> Iterator[Finding]:
    for claim in essay.sure("Claim"):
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
    if not essay.has("Position"):
        if essay.analysis.quality < ACCOMPLISHED and not cues.OPINION.search(essay.text):
            yield Finding("no-opinion")
    elif (positions := essay.sure("Position")) and all(span.strength < THIN for span in positions):
        yield Finding("unclear-opinion", essay.quote_span(positions[0]))


def _reasons(essay: Reading) -> Iterator[Finding]:
    if essay.analysis.quality >= ACCOMPLISHED:
        return
    if not essay.has("Claim") and not cues.REASON.search(essay.text):
        yield Finding("no-reason")
    elif not essay.has("Evidence") and not cues.EXAMPLE.search(essay.text):
        yield Finding("no-example")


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
    """Only an objection that the student chose to raise is asked about."""
    for objection in essay.sure("Counterclaim"):
        answered = any(span.label == "Rebuttal" and span.start >= objection.start for span in essay.spans)
        # The tagger misses many rebuttals, so a "but" soon after the objection begins also counts as one.
        hinted = cues.REPLY.search(essay.text, objection.start + 15, objection.end + 200)
        if not answered and not hinted:
            yield Finding("unanswered-other-side", essay.quote_span(objection))


def _ending(essay: Reading) -> Iterator[Finding]:
    if essay.length < FULL_ESSAY or essay.has("Concluding Statement") or not essay.has("Position"):
        return
    last_part = len(essay.text) * 2 // 3
    restated = any(span.label == "Position" and span.start >= last_part for span in essay.spans)
    signalled = cues.ENDING.search(essay.text, last_part) or cues.OPINION.search(essay.text, last_part)
    # A letter's sign-off is not its ending.
    full = [sentence for sentence in essay.sentences if essay.words(sentence) >= 5]
    if full and not restated and not signalled:
        yield Finding("no-ending", essay.quote(full[-1]))


def _opening(essay: Reading) -> Iterator[Finding]:
    if essay.length >= FULL_ESSAY and not essay.has("Lead"):
        for position in essay.sure("Position"):
            if position.start < essay.sentences[0][1]:
                yield Finding("no-opening", essay.quote_span(position))
