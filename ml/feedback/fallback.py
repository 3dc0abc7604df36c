"""A step that suits any essay of its kind, for when no rule has anything to say."""

from ml.feedback.advice import Finding
from ml.feedback.reading import ACCOMPLISHED, Reading, extent


def go_further(essay: Reading) -> Finding:
    return _on_form(essay) or _on_ideas(essay)


def _on_form(essay: Reading) -> Finding | None:
    """These focuses suit every kind of writing."""
    match essay.aims.focus:
        case "language":
            return Finding("proofread")
        case "paragraphs":
            longest = max(essay.paragraphs, key=essay.words)
            return Finding("check-paragraph", essay.quote((essay.sentences_in(longest) or [longest])[0]))
        case "sentences":
            return Finding("vary-sentence", essay.quote(essay.fullest_sentences()[0]))
        case "linking":
            return Finding("link-ideas", essay.quote(essay.sentences[(len(essay.sentences) - 1) // 2]))
        case "opening-ending":
            # A letter's sign-off is not its ending.
            full = [sentence for sentence in essay.sentences if essay.words(sentence) >= 5]
            return Finding("check-ending", essay.quote((full or essay.sentences)[-1]))
    return None


def _on_ideas(essay: Reading) -> Finding:
    if essay.kind == "summary":
        return Finding("check-summary")
    fullest = essay.quote(essay.fullest_sentences()[0])
    if essay.kind == "narrative":
        return Finding("picture-moment", fullest)
    claims = [span for span in essay.sure("Claim") if essay.words(extent(span)) >= 6]
    # The best reason outside the introduction has the most to build on.
    claims.sort(key=lambda span: (span.start > essay.paragraphs[0][1], span.strength))
    quote = essay.quote_span(claims[-1]) if claims else fullest
    if essay.aims.focus == "opinion":
        return Finding("check-main-idea", quote)
    ready = essay.kind == "argument" and claims and essay.analysis.quality >= ACCOMPLISHED
    if essay.aims.focus == "other-side" or (ready and essay.aims.focus != "evidence"):
        return Finding("test-reason", quote)
    return Finding("why-it-matters", quote)
