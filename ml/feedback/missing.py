"""Questions about required elements that the tagger did not find."""

from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.reading import ACCOMPLISHED, Reading

# In fewer words than this, the opening and the ending are not yet the thing to work on.
FULL_ESSAY = 120
# An answer to the other side begins within this many characters of it.
REPLY_WITHIN = 300


def missing_steps(essay: Reading) -> Iterator[Finding]:
    yield from _opinion(essay)
    yield from _reasons(essay)
    yield from _other_side(essay)
    yield from _ending(essay)
    yield from _opening(essay)


def _lacks(essay: Reading, label: str, telling: bool = True) -> bool:
    """Unless the teacher stressed the element, it is asked for only in an argument, and where the lack is `telling`."""
    usually_asked = label in essay.aims.required and essay.kind == "argument" and telling
    return (usually_asked or label in essay.stressed) and not essay.has(label)


def _opinion(essay: Reading) -> Iterator[Finding]:
    # Someone who reaches a conclusion, or says what should happen, has taken a side.
    implied = essay.sure("Concluding Statement") or cues.URGING.search(essay.text)
    telling = essay.analysis.quality < ACCOMPLISHED and not implied
    if _lacks(essay, "Position", telling) and not cues.OPINION.search(essay.text):
        yield Finding("no-opinion" if essay.kind == "argument" else "no-main-idea")


def _reasons(essay: Reading) -> Iterator[Finding]:
    developing = essay.analysis.quality < ACCOMPLISHED
    hinted = cues.LOOSE_REASON.search(essay.text)
    no_reason = _lacks(essay, "Claim", developing and not hinted) and not cues.REASON.search(essay.text)
    if no_reason:
        yield Finding("no-reason" if essay.kind == "argument" else "no-point")
    # A response's evidence is its source, which another step asks for.
    lacks_evidence = essay.kind != "source-response" and _lacks(essay, "Evidence", developing and not no_reason)
    if lacks_evidence and not cues.EXAMPLE.search(essay.text):
        yield Finding("no-example" if essay.kind == "argument" else "no-detail")


def _other_side(essay: Reading) -> Iterator[Finding]:
    if not (_lacks(essay, "Counterclaim") or _lacks(essay, "Rebuttal")):
        return
    raised = [span.start for span in essay.spans if span.label == "Counterclaim"]
    raised += [found.start() for found in cues.OTHER_SIDE.finditer(essay.text)]
    if _lacks(essay, "Counterclaim") and not raised and not essay.has("Rebuttal"):
        yield Finding("no-other-side")
    # An objection that we are sure of is quoted by another step.
    elif _lacks(essay, "Rebuttal") and not essay.sure("Counterclaim"):
        replies = (cues.REPLY.search(essay.text, start + 15, start + REPLY_WITHIN) for start in raised)
        if not any(replies):
            yield Finding("no-answer")


def _ending(essay: Reading) -> Iterator[Finding]:
    if not _lacks(essay, "Concluding Statement", essay.length >= FULL_ESSAY and essay.has("Position")):
        return
    last_part = len(essay.text) * 2 // 3
    restated = any(span.label == "Position" and span.start >= last_part for span in essay.spans)
    signalled = cues.ENDING.search(essay.text, last_part) or cues.OPINION.search(essay.text, last_part)
    # A letter's sign-off is not its ending.
    full = [sentence for sentence in essay.sentences if essay.words(sentence) >= 5]
    if full and not restated and not signalled:
        argued = essay.kind == "argument" and essay.has("Position")
        yield Finding("no-ending" if argued else "no-closing", essay.quote(full[-1]))


def _opening(essay: Reading) -> Iterator[Finding]:
    if not _lacks(essay, "Lead", essay.length >= FULL_ESSAY):
        return
    first = essay.sentences[0]
    abrupt = [position for position in essay.sure("Position") if position.start < first[1]]
    # Untagged sentences before the first element, or an opening question, may be a lead that the tagger missed.
    hinted = (essay.spans and essay.spans[0].start >= first[1]) or essay.read(first).endswith("?")
    if abrupt and essay.kind == "argument":
        yield from (Finding("no-opening", essay.quote_span(position)) for position in abrupt)
    elif "Lead" in essay.stressed and not hinted:
        yield Finding("no-introduction", essay.quote(first))
