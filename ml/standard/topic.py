"""Which words of a topic go with a teacher's higher marks."""

import re
from dataclasses import dataclass

import numpy as np

# Capitals are left out so that names play no part, and endings so that "build" and "building" are one word.
WORD = re.compile(rb"\b[a-z]{4,5}")


def words_of(text: str) -> np.ndarray:
    """Each once and sorted, with its letters packed into a number, which is far quicker to look up."""
    return np.sort(np.array(list(set(WORD.findall(text.encode(errors="replace")))), dtype="S8").view(np.uint64))


def shared_words(essays: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The words that more than one essay has, and [essays, words] of which has each."""
    words, places, counts = np.unique(np.concatenate(essays), return_inverse=True, return_counts=True)
    used = np.zeros((len(essays), len(words)), dtype=np.float32)
    used[np.repeat(np.arange(len(essays)), list(map(len, essays))), places] = 1
    return words[counts > 1], used[:, counts > 1]


@dataclass(frozen=True, eq=False)
class Topic:
    words: np.ndarray
    weights: np.ndarray

    def __call__(self, words: np.ndarray) -> float:
        places = self.words[:-1].searchsorted(words)
        return float(self.weights[places] @ (self.words[places] == words))
