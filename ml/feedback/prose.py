"""Next steps about paragraphs and sentences, for any kind of writing."""

from collections import Counter
from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding, Stretch
from ml.feedback.reading import ACCOMPLISHED, Reading
from ml.feedback.sentences import STOPPED

# In words. An essay that is all one paragraph needs a break sooner than a paragraph among others does.
LONG_SINGLE_PARAGRAPH, LONG_PARAGRAPH, SEVERE_PARAGRAPH = 150, 300, 350
LONG_SENTENCE, SEVERE_SENTENCE = 50, 80


def prose_steps(essay: Reading) -> Iterator[Finding]:
    yield from _long_paragraph(essay)
    yield from _long_sentence(essay)
    yield from _unfinished(essay)
    yield from _repeated_opening(essay)
    yield from _unlinked_point(essay)


def _long_paragraph(essay: Reading) -> Iterator[Finding]:
    paragraph = max(essay.paragraphs, key=essay.words)
    words = essay.words(paragraph)
    # A summary or an answer about a text is often meant to be one paragraph.
    undivided = words > 0.9 * essay.length and not essay.needs_passage
    if words < (LONG_SINGLE_PARAGRAPH if undivided else LONG_PARAGRAPH):
        return
    start, end = paragraph
    margin = (end - start) // 6
    middle = essay.sentences_in((start + margin, end - margin))
    inner = [s for s in middle if not any(first < s[0] < stop for first, stop in essay.quotations)]
    points = {span.start for span in essay.sure("Claim") + essay.sure("Counterclaim")}
    signal = cues.TIME if essay.kind == "narrative" else cues.NEW_IDEA
    turns = [s for s in inner if s[0] in points or signal.search(essay.read(s))]

    def off_centre(sentence: Stretch) -> int:
        return abs(sentence[0] - (start + end) // 2)

    if inner:
        choices = turns or [s for s in inner if essay.words(s) >= 6] or inner
        turn = "new-scene" if essay.kind == "narrative" else "new-paragraph"
        situation = turn if turns else "long-paragraph"
        yield Finding(situation, essay.quote(min(choices, key=off_centre)), severe=words >= SEVERE_PARAGRAPH)


def _long_sentence(essay: Reading) -> Iterator[Finding]:
    for sentence in sorted(essay.sentences, key=essay.words, reverse=True):
        words = essay.words(sentence)
        if words < LONG_SENTENCE:
            return
        if essay.copied_share(sentence) < 0.3:
            yield Finding("long-sentence", essay.quote(sentence), {"count": words}, severe=words >= SEVERE_SENTENCE)


def _unfinished(essay: Reading) -> Iterator[Finding]:
    """It is sure to be a slip, or time running out, only from someone who ends every other long sentence."""
    full = [sentence for sentence in essay.sentences if essay.words(sentence) >= 10]
    unstopped = [sentence for sentence in full if not STOPPED.search(essay.text, *sentence)]
    if len(full) >= 3 and unstopped == essay.sentences[-1:] and not essay.is_copied(unstopped[0]):
        yield Finding("unfinished", essay.quote(unstopped[0]))


def _repeated_opening(essay: Reading) -> Iterator[Finding]:
    openings = [essay.read(sentence).split()[0].strip(",").capitalize() for sentence in essay.sentences]
    word, count = Counter(openings).most_common(1)[0]
    # Any writer starts many sentences with "The", and any storyteller with "I".
    share = 0.5 if word in ("The", "I") else 0.25
    if word.isalpha() and count >= 4 and count >= share * len(openings):
        second = [s for s, opening in zip(essay.sentences, openings, strict=True) if opening == word][1]
        plain = "same-pronoun" if word in ("He", "She", "It", "They") else "same-opening"
        situation = "same-story-opening" if essay.kind == "narrative" else plain
        yield Finding(situation, essay.quote(second), {"count": count, "word": word})


def _unlinked_point(essay: Reading) -> Iterator[Finding]:
    """Skilled writers link ideas in ways that no list of words can see, so they are left alone."""
    starts = {start for start, end in essay.paragraphs[1:] if not essay.in_frame((start, end))}
    later_points = [essay.quote_span(claim) for claim in essay.sure("Claim") if claim.start in starts][1:]
    linked = any(cues.LINK.search(essay.text, *point) for point in later_points)
    if later_points and not linked and essay.analysis.quality < ACCOMPLISHED and essay.kind != "narrative":
        yield Finding("unlinked-point", later_points[0])
