"""The essay as the feedback rules see it: its parts, and the places that can be quoted."""

import re
from collections.abc import Iterator

from ml.analysis import Analysis, Span
from ml.context import Context
from ml.feedback.advice import Stretch
from ml.feedback.aims import USUAL_REQUIRED, Aims

# A span this likely is spoken of as a fact. Any span at all stops us from calling its element missing.
SURE = 0.5
# In an essay of this quality, a basic part that seems missing is more likely our miss than the student's.
ACCOMPLISHED = 4
QUOTE_WORDS = 25
# A sentence a little over the limit is better shown whole than cut.
WHOLE_SENTENCE = 30

WORD = re.compile(r"\S+")
PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")
LETTER = re.compile(r"[^\W\d_]")


def overlap(one: Stretch, other: Stretch) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def extent(span: Span) -> Stretch:
    return span.start, span.end


class Reading:
    def __init__(self, text: str, analysis: Analysis, context: Context, aims: Aims | None = None) -> None:
        self.text = text
        self.analysis = analysis
        self.kind = context.kind
        self.aims = aims or Aims(USUAL_REQUIRED[self.kind])
        self.stressed = self.aims.stressed(self.kind)
        self.is_tagged = context.family == "essay"
        self.has_passage = bool(context.passage.strip())
        self.length = len(text.split())
        self.spans = sorted(analysis.spans, key=extent)
        self.paragraphs = [found.span() for found in PARAGRAPH.finditer(text)]
        self.sentences = [s for s in analysis.sentences or self.paragraphs if LETTER.search(text, *s)]

    def read(self, stretch: Stretch) -> str:
        return self.text[stretch[0] : stretch[1]].strip()

    def words(self, stretch: Stretch) -> int:
        return len(self.read(stretch).split())

    def has(self, *labels: str) -> bool:
        return any(span.label in labels for span in self.spans)

    def sure(self, label: str) -> list[Span]:
        return [
            span
            for span in self.spans
            if span.label == label and span.confidence >= SURE and LETTER.search(self.text, span.start, span.end)
        ]

    def is_copied(self, stretch: Stretch) -> bool:
        return any(overlap(stretch, copied) for copied in self.analysis.copied)

    def copied_share(self, stretch: Stretch) -> float:
        return sum(overlap(stretch, copied) for copied in self.analysis.copied) / (stretch[1] - stretch[0])

    def in_frame(self, stretch: Stretch) -> bool:
        """Whether it touches the opening, the opinion or the ending, where nothing needs evidence."""
        frame = ("Lead", "Position", "Concluding Statement")
        return any(span.label in frame and overlap(stretch, extent(span)) for span in self.spans)

    def paragraph_of(self, span: Span) -> Stretch:
        return next(paragraph for paragraph in self.paragraphs if span.start < paragraph[1])

    def sentences_in(self, stretch: Stretch) -> list[Stretch]:
        return [sentence for sentence in self.sentences if stretch[0] <= sentence[0] < stretch[1]]

    def matching(self, pattern: re.Pattern[str]) -> Iterator[Stretch]:
        """Quotations that show the pattern."""
        for sentence in self.sentences:
            if pattern.search(self.read(sentence)) and pattern.search(self.read(quote := self.quote(sentence))):
                yield quote

    def quote(self, stretch: Stretch) -> Stretch:
        """The stretch without the space around it, or its opening words if it is long."""
        words = [word.span() for word in WORD.finditer(self.text, *stretch)]
        if len(words) > WHOLE_SENTENCE:
            words = words[:QUOTE_WORDS]
        return words[0][0], words[-1][1]

    def quote_span(self, span: Span) -> Stretch:
        """The span's first real sentence, or its own part of that sentence when the whole is too long."""
        parts = [
            (sentence, (max(sentence[0], span.start), min(sentence[1], span.end)))
            for sentence in self.sentences
            if overlap(sentence, extent(span))
        ]
        for sentence, part in parts:
            if self.words(part) >= 4:
                return self.quote(sentence if self.words(sentence) <= WHOLE_SENTENCE else part)
        return self.quote(extent(span))

    def fullest_sentences(self) -> list[Stretch]:
        """Every sentence, from the one with most to talk about: the student's own, and whole, where possible."""

        def merit(sentence: Stretch) -> tuple[bool, bool, int]:
            words = self.words(sentence)
            return not self.is_copied(sentence), 5 <= words <= QUOTE_WORDS, words

        return sorted(self.sentences, key=merit, reverse=True)
