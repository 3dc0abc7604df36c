"""Turns an essay into token ids, with marks for what a tokenizer drops or cannot know."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from ml.context import Context

PROGRESS_STEPS = 16
# How many values each mark takes. All marks share one embedding table, in this order.
MARK_SIZES = {"case": 3, "gap_before": 3, "gap_after": 3, "in_passage": 5, "in_task": 4, "progress": PROGRESS_STEPS}
MARK_OFFSETS = np.cumsum([1, *MARK_SIZES.values()])[:-1]  # row 0 is for special tokens and padding
MARK_ROWS = 1 + sum(MARK_SIZES.values())
PASSAGE_RUNS, TASK_RUNS = (1, 2, 4), (1, 3)

# Word processors curl quotation marks; the training essays seldom do.
PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


@dataclass(frozen=True)
class Tokens:
    ids: np.ndarray  # [tokens], without special tokens
    marks: np.ndarray  # [tokens, marks]
    words: np.ndarray  # [words, 2]: start and end in the text
    first: np.ndarray  # [words]: each word's first token
    last: np.ndarray  # [words]: each word's last token


def word_offsets(text: str) -> np.ndarray:
    return np.array([match.span() for match in re.finditer(r"\S+", text)], dtype=np.int64).reshape(-1, 2)


def bare_words(text: str) -> list[str]:
    return [re.sub(r"[\W_]", "", word) for word in text.lower().split()]


@lru_cache(maxsize=256)
def word_runs(text: str, length: int) -> frozenset[tuple[str, ...]]:
    words = bare_words(text)
    return frozenset(zip(*(words[i:] for i in range(length)), strict=False))


def shared_with(words: list[str], other: str, length: int) -> np.ndarray:
    """Which of `words` lie in a run of `length` words that `other` has too."""
    runs, shared = word_runs(other, length), np.zeros(len(words), dtype=bool)
    for i in range(len(words) - length + 1):
        if tuple(words[i : i + length]) in runs:
            shared[i : i + length] = True
    return shared


def overlap_level(words: list[str], other: str, lengths: tuple[int, ...]) -> np.ndarray:
    """0 when there is no `other`; else 1, plus 1 for each length of shared run that holds the word."""
    if not other.strip():
        return np.zeros(len(words), dtype=np.int64)
    return 1 + np.sum([shared_with(words, other, length) for length in lengths], axis=0)


def letter_case(piece: str) -> int:
    piece = piece.strip()
    return 2 if len(piece) > 1 and piece.isupper() else int(piece[:1].isupper())


def tokenize(tokenizer: Tokenizer, text: str, context: Context) -> Tokens:
    """`text` must hold at least one letter or digit."""
    words, pieces = word_offsets(text), text.translate(PLAIN_PUNCTUATION).split()
    joined = " ".join(pieces)
    encoding = tokenizer.encode(joined, add_special_tokens=False)
    count = len(encoding.ids)
    word_starts = np.cumsum([0, *(len(piece) + 1 for piece in pieces[:-1])])
    word_of = np.searchsorted(word_starts, [max(end - 1, 0) for _, end in encoding.offsets], side="right") - 1

    # Between two tokens: 0 nothing, 1 a space, 2 a line break.
    broken = np.array([True, *("\n" in text[a:b] for a, b in zip(words[:-1, 1], words[1:, 0], strict=True))])
    gap = (np.diff(word_of, prepend=-1) > 0) * (1 + broken[word_of])
    bare = bare_words(text)
    marks = [
        np.array([letter_case(joined[start:end]) for start, end in encoding.offsets]),
        gap,
        np.append(gap[1:], 2),
        overlap_level(bare, context.passage, PASSAGE_RUNS)[word_of],
        overlap_level(bare, context.task, TASK_RUNS)[word_of],
        np.arange(count) * PROGRESS_STEPS // count,
    ]
    # A word of invisible characters has no token, and borrows a neighbour's.
    each_word = np.arange(len(words))
    return Tokens(
        ids=np.array(encoding.ids, dtype=np.int64),
        marks=np.stack(marks, axis=1) + MARK_OFFSETS,
        words=words,
        first=np.searchsorted(word_of, each_word).clip(max=count - 1),
        last=(np.searchsorted(word_of, each_word, side="right") - 1).clip(min=0),
    )
