"""A step that suits any essay of its kind, for when no rule has anything to say."""

from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.borrowing import echo
from ml.feedback.reading import ACCOMPLISHED, LETTER, SURE, Reading, extent

TITLE = 80  # characters at the head of a passage


def go_further(essay: Reading) -> Finding:
    return _on_form(essay) or on_ideas(essay)


def _on_form(essay: Reading) -> Finding | None:
    """These focuses suit every kind of writing."""
    match essay.aims.focus:
        case "language":
            return Finding("proofread")
        case "paragraphs":
            longest = max(essay.paragraphs, key=essay.words)
            return Finding("check-paragraph", essay.quote((essay.sentences_in(longest) or [longest])[0]))
        case "sentences":
            return Finding("vary-sentence", essay.quote(essay.fullest_sentences[0]))
        case "linking":
            return Finding("link-ideas", essay.quote(essay.sentences[(len(essay.sentences) - 1) // 2]))
        case "opening-ending":
            # A letter's sign-off is not its ending.
            full = [sentence for sentence in essay.sentences if essay.words(sentence) >= 5]
            return Finding("check-ending", essay.quote((full or essay.sentences)[-1]))
    return None


def on_ideas(essay: Reading) -> Finding:
    accomplished = essay.analysis.quality >= ACCOMPLISHED
    if essay.kind == "summary":
        return Finding("sum-up" if accomplished else "check-task" if essay.task else "check-summary")
    if essay.kind == "narrative":
        return Finding("picture-moment", _moment(essay))
    reason = _best_reason(essay)
    quote = reason or essay.quote(essay.fullest_sentences[0])
    if essay.aims.focus == "opinion":
        return Finding("check-main-idea", quote)
    if essay.aims.focus == "other-side":
        return Finding("test-reason", quote)
    if essay.kind == "source-response":
        return _on_response(essay, quote)
    if essay.kind == "argument" and accomplished and essay.aims.focus != "evidence":
        opinions = (essay.quote_span(span) for span in essay.sure("Position"))
        return Finding("test-reason", reason or next(opinions, quote))
    if reason and not _has_example(essay, reason):
        return Finding("exact-words" if essay.passage else "real-example", quote)
    # "Why does it matter?" is no question for a sentence that already says why.
    return Finding("test-reason" if cues.REASON.search(essay.text, *quote) else "why-it-matters", quote)


def _on_response(essay: Reading, quote: Stretch) -> Finding:
    evidence = [quotation for quotation in essay.quotations if _is_evidence(essay, quotation)]
    if not evidence:
        return Finding("exact-words", quote)
    if not cues.EXPLAINS.search(essay.text):
        return Finding("key-word", essay.quote(max(evidence, key=essay.words)))
    return Finding("another-detail")


def _is_evidence(essay: Reading, quotation: Stretch) -> bool:
    """Rather than a title, a single term, or words that the task itself quotes."""
    words = essay.read(quotation)
    return essay.words(quotation) >= 3 and max(echo(words, essay.task), echo(words, essay.passage[:TITLE])) < 0.7


def _moment(essay: Reading) -> Stretch:
    """From the middle, where things happen: stories open and close with reflection."""
    third = len(essay.text) // 3
    middle = (s for s in essay.fullest_sentences if third <= s[0] < 2 * third and not essay.quoted_share(s))
    return essay.quote(next(middle, essay.fullest_sentences[0]))


def _best_reason(essay: Reading) -> Stretch | None:
    """One that is argued, not just listed beside the opinion or in the ending. No step here calls it a reason."""
    claims = [span for span in essay.spans if span.label == "Claim" and LETTER.search(essay.text, *extent(span))]
    for claim in sorted(claims, key=lambda span: (span.confidence >= SURE, span.strength), reverse=True):
        quote = essay.quote_span(claim)
        listed = essay.in_frame(quote) or essay.is_preview_or_recap(claim)
        if essay.words(extent(claim)) >= 6 and not listed and not essay.is_borrowed(quote):
            return quote
    return None


def _has_example(essay: Reading, reason: Stretch) -> bool:
    paragraph = next(one for one in essay.paragraphs if reason[0] < one[1])
    return any(cue.search(essay.text, *paragraph) for cue in (cues.EXAMPLE, cues.ANECDOTE, cues.SOURCE))
