"""Build an essay and its analysis from labelled pieces."""

import re
from dataclasses import dataclass, replace

from ml.analysis import TRAITS, Analysis, Span
from ml.context import Context
from ml.feedback.compose import compose, steps_needed
from ml.feedback.wording import WORDING

BREAK = "\n\n"
SENTENCE = re.compile(r'\S[^\n]*?(?:[.!?]"?(?=\s|$)|(?=\n)|$)')


@dataclass(frozen=True)
class Part:
    label: str
    text: str
    confidence: float = 0.8
    strength: float = 0


def plain_analysis(text, **fields):
    sentences = [found.span() for found in SENTENCE.finditer(text)]
    return replace(Analysis(3, 3, {}, 1, dict.fromkeys(TRAITS, 3), {}, [], [], [], sentences, []), **fields)


def filler(sentences):
    """Ten-word sentences that set off no rule."""
    openings = ["Rain", "Snow", "Hail", "Sleet", "Mist", "Dust", "Light", "Shade"]
    return " ".join(f"{openings[n % 8]} falls on the long road beside our old school." for n in range(sentences))


class Composed:
    """The feedback on an essay, with each piece of advice read back as (situation, quotation)."""

    def __init__(self, *pieces, kind="argument", grade=8, task="", passage="", copied=(), aims=None, **fields):
        self.text, spans = "", []
        for piece in pieces:
            if isinstance(piece, Part):
                start = len(self.text)
                spans.append(Span(start, start + len(piece.text), piece.label, piece.confidence, piece.strength))
            self.text += (piece.text if isinstance(piece, Part) else piece) + ("" if piece == BREAK else " ")
        stretches = [(self.text.index(words), self.text.index(words) + len(words)) for words in copied]
        analysis = plain_analysis(self.text, spans=spans, copied=stretches, **fields)
        self.feedback = compose(self.text, analysis, Context(task, passage, kind), grade, aims)
        self.needs = steps_needed(self.text, analysis, Context(task, passage, kind), aims)
        self.strength = self.feedback.strength and self._read_back(self.feedback.strength)
        self.steps = [self._read_back(step) for step in self.feedback.steps]
        self.situations = [situation for situation, _ in self.steps]

    def _read_back(self, advice):
        quote = None if advice.start is None else self.text[advice.start : advice.end]
        return situation_of(advice), quote


def situation_of(advice):
    for situation, wording in WORDING.items():
        for variant in wording.younger + wording.older:
            if re.fullmatch(re.sub(r"\\\{\w+\\\}", ".+", re.escape(variant)), advice.text):
                return situation
    raise AssertionError(advice.text)
