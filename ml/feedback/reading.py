"""The essay as the feedback rules see it: its parts, and the places that can be quoted."""

import re
from collections.abc import Iterator
from functools import cached_property

from ml.analysis import Analysis, Span
from ml.context import Context
from ml.feedback import cues
from ml.feedback.advice import Stretch
from ml.feedback.aims import USUAL_REQUIRED, Aims
from ml.feedback.borrowing import echo
from ml.feedback.rating import rating
from ml.feedback.sentences import WHOLE_SENTENCE, as_punctuated, clipped

# A span this likely is spoken of as a fact. Any span at all stops us from calling its element missing.
SURE = 0.5
# In an essay of this quality, a basic part that seems missing is more likely our miss than the student's.
ACCOMPLISHED = 4
# With more than this share of its words in short runs from the task or passage, a sentence is not the student's own.
MOST_ECHO = 0.6
SLIP_COSTS = 10  # words, when sentences compete to be shown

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
        self.is_tagged, self.needs_passage = context.family == "essay", context.needs_passage
        self.task, self.passage = context.task.strip(), context.passage.strip()
        self.length = len(text.split())
        self.spans = sorted(analysis.spans, key=extent) if self.is_tagged else []
        self.paragraphs = [found.span() for found in PARAGRAPH.finditer(text)]
        sentences = as_punctuated(text, analysis.sentences or self.paragraphs)
        self.sentences = [sentence for sentence in sentences if LETTER.search(text, *sentence)]
        # Within a paragraph, so that one stray mark does not turn the rest of the essay into a quotation.
        self.quotations = [found.span() for one in self.paragraphs for found in cues.QUOTATION.finditer(text, *one)]

    @property
    def cites_passage(self) -> bool:
        return bool(self.analysis.copied or self.quotations or cues.SOURCE.search(self.text))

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

    def is_thin(self, span: Span) -> bool:
        return rating(span, self.kind) == "thin"

    def slips(self, stretch: Stretch) -> int:
        return sum(stretch[0] <= note.start < stretch[1] for note in self.analysis.notes)

    def is_copied(self, stretch: Stretch) -> bool:
        return any(overlap(stretch, copied) for copied in self.analysis.copied)

    def copied_share(self, stretch: Stretch) -> float:
        return sum(overlap(stretch, copied) for copied in self.analysis.copied) / (stretch[1] - stretch[0])

    def quoted_share(self, stretch: Stretch) -> float:
        return sum(overlap(stretch, quotation) for quotation in self.quotations) / (stretch[1] - stretch[0])

    def is_borrowed(self, stretch: Stretch) -> bool:
        """Word for word from the task or passage, or nearly."""
        words = self.read(stretch)
        return self.is_copied(stretch) or max(echo(words, self.task), echo(words, self.passage)) > MOST_ECHO

    def in_frame(self, stretch: Stretch) -> bool:
        """Whether it touches the opening, the opinion or the ending, where nothing needs evidence."""
        frame = ("Lead", "Position", "Concluding Statement")
        return any(span.label in frame and overlap(stretch, extent(span)) for span in self.spans)

    def is_preview_or_recap(self, claim: Span) -> bool:
        """Reasons listed in an introduction or a conclusion have their evidence elsewhere."""
        paragraph = self.paragraph_of(claim)
        return len(self.paragraphs) > 1 and (paragraph == self.paragraphs[0] or self.in_frame(paragraph))

    def paragraph_of(self, span: Span) -> Stretch:
        return next(paragraph for paragraph in self.paragraphs if span.start < paragraph[1])

    def sentences_in(self, stretch: Stretch) -> list[Stretch]:
        return [sentence for sentence in self.sentences if stretch[0] <= sentence[0] < stretch[1]]

    def matching(self, pattern: re.Pattern[str]) -> Iterator[Stretch]:
        """Quotations that show the pattern, the best to show first."""
        for sentence in self.fullest_sentences:
            if pattern.search(self.read(sentence)) and pattern.search(self.read(quote := self.quote(sentence))):
                yield quote

    def quote(self, stretch: Stretch) -> Stretch:
        return clipped(self.text, stretch)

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

    def quote_start(self, span: Span) -> Stretch:
        """The span's opening words and none from before it, to the end of a sentence."""
        ends = (min(end, span.end) for _, end in self.sentences if self.words((span.start, end)) >= 4)
        return self.quote((span.start, next(ends, span.end)))

    @cached_property
    def fullest_sentences(self) -> list[Stretch]:
        """Every sentence, from the one with most to talk about: the student's own, whole and clean, where possible."""

        def merit(sentence: Stretch) -> tuple[bool, bool, bool, int]:
            words, has_idea = self.words(sentence), not cues.SIGNPOST.search(self.text, *sentence)
            is_whole = 5 <= words <= WHOLE_SENTENCE
            return not self.is_borrowed(sentence), has_idea, is_whole, words - SLIP_COSTS * self.slips(sentence)

        return sorted(self.sentences, key=merit, reverse=True)
