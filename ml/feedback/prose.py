"""Next steps about paragraphs and sentences, for any kind of writing."""

from collections import Counter
from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.reading import Reading

# In words. An essay that is all one paragraph needs a break sooner than a paragraph among others does.
LONG_SINGLE_PARAGRAPH, LONG_PARAGRAPH, SEVERE_PARAGRAPH = 150, 260, 350
LONG_SENTENCE, SEVERE_SENTENCE = 50, 80


def prose_steps(essay: Reading) -> Iterator[Finding]:
    yield from _long_paragraph(essay)
    yield from _long_sentence(essay)
    yield from _repeated_opening(essay)
    yield from _unlinked_point(essay)


def _long_paragraph(essay: Reading) -> Iterator[Finding]:
    paragraph = max(essay.paragraphs, key=essay.words)
    words = essay.words(paragraph)
    if words < (LONG_SINGLE_PARAGRAPH if words > 0.9 * essay.length else LONG_PARAGRAPH):
        return
    start, end = paragraph
    margin = (end - start) // 6
    inner = essay.sentences_in((start + margin, end - margin))
    points = {span.start for span in essay.sure("Claim") + essay.sure("Counterclaim")}
    turns = [s for s in inner if s[0] in points or cues.NEW_IDEA.search(essay.read(s))]

    def off_centre(sentence: Stretch) -> int:
        return abs(sentence[0] - (start + end) // 2)

    if inner:
        situation = "new-paragraph" if turns else "long-paragraph"
        yield Finding(situation, essay.quote(min(turns or inner, key=off_centre)), severe=words >= SEVERE_PARAGRAPH)


def _long_sentence(essay: Reading) -> Iterator[Finding]:
    for sentence in sorted(essay.sentences, key=essay.words, reverse=True):
        words = essay.words(sentence)
        if words < LONG_SENTENCE:
            return
        if essay.copied_share(sentence) < 0.3:
            yield Finding("long-sentence", essay.quote(sentence), {"count": words}, severe=words >= SEVERE_SENTENCE)


def _repeated_opening(essay: Reading) -> Iterator[Finding]:
    openings = [essay.read(sentence).split()[0].strip(",").capitalize() for sentence in essay.sentences]
    word, count = Counter(openings).most_common(1)[0]
    # Any writer starts many sentences with "The", and any storyteller with "I".
    share = 0.5 if word in ("The", "I") else 0.25
    if word.isalpha() and count >= 4 and count >= share * len(openings):
        second = [s for s, opening in zip(essay.sentences, openings, strict=True) if opening == word][1]
        situation = "same-story-opening" if essay.kind == "narrative" else "same-opening"
        yield Finding(situation, essay.quote(second), {"count": count, "word": word})


def _unlinked_point(essay: Reading) -> Iterator[Finding]:
    starts = {start for start, _ in essay.paragraphs[2:]}
    for claim in essay.sure("Claim"):
        if claim.start in starts and not any(cues.LINK.search(essay.text, at, at + 80) for at in starts):
            yield Finding("unlinked-point", essay.quote_span(claim))
