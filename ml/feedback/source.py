"""Next steps about how the passage is used."""

from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.borrowing import echo
from ml.feedback.reading import Reading

# A summary with more than this share in quotations has left the summarising to the author.
MOST_QUOTED = 0.3


def source_steps(essay: Reading) -> Iterator[Finding]:
    if essay.needs_passage or essay.copied_share((0, len(essay.text))) > 0.5:
        yield from _unmarked(essay)
    if essay.kind == "summary":
        yield from _mostly_quoted(essay)
        views = (quote for quote in essay.matching(cues.OPINION) if not essay.is_borrowed(quote))
        yield from (Finding("own-view", quote) for quote in views)
    elif essay.is_tagged:
        yield from _unexplained(essay)
    needs_passage = essay.kind == "source-response" and "Evidence" in essay.aims.required
    if needs_passage and not essay.cites_passage and not essay.has("Evidence"):
        yield Finding("no-source")


def _unmarked(essay: Reading) -> Iterator[Finding]:
    for sentence in essay.sentences:
        # Students are taught to begin with the words of the question.
        from_task = echo(essay.read(sentence), essay.task) > 0.5
        marked = essay.quoted_share(sentence) or cues.QUOTATION_MARK.search(essay.text, *sentence)
        if essay.copied_share(sentence) > 0.6 and not marked and not from_task:
            as_evidence = essay.kind != "summary" and cues.SOURCE.search(essay.text, *sentence)
            yield Finding("unmarked-quotation" if as_evidence else "close-to-source", essay.quote(sentence))


def _mostly_quoted(essay: Reading) -> Iterator[Finding]:
    taken = [quotation for quotation in essay.quotations if essay.is_copied(quotation)]
    if sum(map(essay.words, taken)) > MOST_QUOTED * essay.length:
        yield Finding("quoted-summary", essay.quote(max(taken, key=essay.words)))


def _unexplained(essay: Reading) -> Iterator[Finding]:
    for paragraph in essay.paragraphs:
        found = cues.FINAL_QUOTATION.search(essay.text, *paragraph)
        # A quotation that is the whole paragraph, or that opens or closes the essay, is not there as evidence.
        if not found or found.start() == paragraph[0] or essay.in_frame(found.span()):
            continue
        if _is_cited(essay, paragraph, found.span()):
            yield Finding("unexplained-quotation", essay.quote(found.span()))


def _is_cited(essay: Reading, paragraph: Stretch, quotation: Stretch) -> bool:
    """Rather than spoken by someone in an anecdote."""
    lead_in = max(paragraph[0], quotation[0] - 80)
    return essay.is_copied(quotation) or bool(cues.CITING.search(essay.text, lead_in, quotation[0]))
