"""Essays to time: no two alike, so that no stored analysis can answer for another."""

import random
from collections.abc import Iterator
from pathlib import Path

from ml.training.corpora import read_lines
from tests.essays import ESSAYS


def texts_of(corpus: Path | None) -> list[str]:
    return [line["text"] for line in read_lines(corpus)] if corpus else list(ESSAYS)


def whole_essays(corpus: Path | None, count: int, words: int) -> list[str]:
    """Those nearest that length. Unlike random paragraphs they are seldom flagged, so they get feedback."""
    return sorted(texts_of(corpus), key=lambda text: abs(len(text.split()) - words))[:count]


def paragraphs_of(corpus: Path | None) -> list[str]:
    return [line for text in texts_of(corpus) for line in text.splitlines() if 20 < len(line.split()) < 200]


class Essays:
    def __init__(self, corpus: Path | None) -> None:
        self.paragraphs, self.random = paragraphs_of(corpus), random.Random(0)

    def draw(self, words: int) -> Iterator[str]:
        while words > 0:
            paragraph = self.random.choice(self.paragraphs).split()[:words]
            words -= len(paragraph)
            yield " ".join(paragraph)

    def make(self, count: int, words: int) -> list[list[str]]:
        return [list(self.draw(words)) for _ in range(count)]
