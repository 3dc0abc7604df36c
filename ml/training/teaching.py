"""Lessons in which a small network learns a larger one's outputs. Those need no label, so any text will do."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from ml.bundle import Bundle
from ml.encoders.inputs import Specials, Window, windows
from ml.encoders.tokens import Tokens, tokenize
from ml.training.corpora import Row
from ml.training.lessons import (
    ScorerLesson,
    TaggerLesson,
    chances_loss,
    essay_heads,
    heads_loss,
    varied,
    word_chances,
    word_logits,
)
from ml.training.loop import best_device
from ml.training.pretrained import trained_start

SPLICED_TEXTS, LONGEST_SPLICE, LEFT_EMPTY = 0.7, 0.6, 0.2
SOFTENING = 2  # logits are divided by this, so that the teacher's second choices count too


@dataclass(frozen=True)
class Teacher:
    network: nn.Module
    tokenizer: Tokenizer
    specials: Specials
    window: int

    @classmethod
    def load(cls, folder: str, name: str) -> Self:
        bundle = Bundle(Path(folder))
        bundle.verify()
        network, tokenizer, specials, window = trained_start(bundle, name)
        return cls(network.requires_grad_(False).to(best_device()), tokenizer, specials, window)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?\n]\s)(?=\w)", text)


class Splicer:
    """Makes new texts: a run of sentences is cut, or comes from the same place in another answer to the prompt."""

    def __init__(self, rows: list[Row]) -> None:
        self.answers = defaultdict(list)
        for row in rows:
            self.answers[row.prompt].append(row.text)

    def __call__(self, row: Row, random: np.random.Generator) -> Row:
        own, answers = sentences(row.text), self.answers[row.prompt]
        if len(own) < 2 or random.random() >= SPLICED_TEXTS:
            return row
        other = sentences(answers[random.integers(len(answers))])
        count, place = 1 + int(random.random() * LONGEST_SPLICE * (len(own) - 1)), random.random()
        start, source = (round(place * max(len(each) - count, 0)) for each in (own, other))
        taken = "" if random.random() < LEFT_EMPTY else "".join(other[source : source + count]).rstrip()
        cut = "".join(own[start : start + count])
        gap = cut[len(cut.rstrip()) :]
        text = "".join([*own[:start], taken and taken + gap, *own[start + count :]]).strip()
        return replace(row, text=text) if re.search(r"[^\W_]", text) else row


class TaughtScorer:
    def __init__(self, own: ScorerLesson, teacher: Teacher) -> None:
        self.own, self.teacher, self.rows, self.tokenizer = own, teacher, own.rows, own.tokenizer
        self.splice = Splicer(self.rows)

    def padded_width(self, tokens: int) -> int:
        return self.own.padded_width(tokens)

    def show(self, rows: list[Row], random: np.random.Generator) -> list[list[list[Window]]]:
        rows = [self.splice(row, random) for row in rows]
        if spoil := self.own.spoil:
            rows = [replace(row, text=spoil(row.text, {}, random)[0]) for row in rows]
        texts = [varied(row, random) for row in rows]
        readers = (self.own, self.teacher)
        return [[windows(tokenize(reader.tokenizer, *text), reader.window) for text in texts] for reader in readers]

    def loss(self, network: nn.Module, shown: list[list[list[Window]]]) -> Tensor:
        own, teachers = shown
        with torch.no_grad():
            wanted = essay_heads(self.teacher.network, teachers, self.teacher.specials)
        return heads_loss(essay_heads(network, own, self.own.specials), wanted)


class TaughtTagger:
    def __init__(self, own: TaggerLesson, teacher: Teacher, untagged: list[Row]) -> None:
        self.own, self.teacher, self.rows, self.tokenizer = own, teacher, own.rows + untagged, own.tokenizer
        self.splice = Splicer(self.rows)

    def padded_width(self, tokens: int) -> int:
        return tokens

    def show(self, rows: list[Row], random: np.random.Generator) -> tuple[list[Tokens], list[Tokens]]:
        texts = [varied(self.splice(row, random), random) for row in rows]
        each = zip(rows, texts, strict=True)
        own = [self.own.blurred(tokenize(self.tokenizer, *text), row.prompt, random) for row, text in each]
        return own, [tokenize(self.teacher.tokenizer, *text) for text in texts]

    def loss(self, network: nn.Module, shown: tuple[list[Tokens], list[Tokens]]) -> Tensor:
        own, teachers = shown
        with torch.no_grad():
            wanted = word_chances(word_logits(self.teacher.network, teachers, self.teacher.specials) / SOFTENING)
        return chances_loss(word_logits(network, own, self.own.specials) / SOFTENING, wanted)
