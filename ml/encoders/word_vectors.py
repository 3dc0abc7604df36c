"""A bundle's word table, read without its networks."""

from functools import cache

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ml.bundle import SHIPPED, Bundle

FIRST_WORD = 2000  # earlier rows are special tokens and single characters


class WordVectors:
    def __init__(self, bundle: Bundle) -> None:
        about = bundle.read("scorer.json")
        self._tokenizer = Tokenizer.from_file(str(bundle.folder / about["tokenizer"]))
        (_, self._table), (_, self._scales) = sorted(load_file(bundle.folder / about["words"]).items())
        rows, scales = self._table[FIRST_WORD:], self._scales[FIRST_WORD:, 0]
        # einsum converts a few rows at a time, where @ would copy the whole int8 table as floats.
        self._centre = np.einsum("i,ij->j", scales, rows) / len(rows)

    def vocabulary(self) -> list[str]:
        return sorted(self._tokenizer.get_vocab())

    def of(self, words: list[str]) -> np.ndarray:
        """A unit vector for each word, which must be all lower-case letters."""
        # Most words are one token, and looking those up is far quicker than encoding them.
        ids = [self._tokenizer.token_to_id(word) for word in words]
        vectors = self._rows([id_ or 0 for id_ in ids])
        for at, word in enumerate(words):
            if ids[at] is None:
                vectors[at] = self._rows(self._tokenizer.encode(word, add_special_tokens=False).ids).sum(axis=0)
        units: np.ndarray = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return units

    def _rows(self, ids: list[int]) -> np.ndarray:
        rows: np.ndarray = self._table[ids] * self._scales[ids] - self._centre
        return rows


@cache
def shipped_vectors() -> WordVectors:
    """Whatever bundle is in use, because the thresholds of the flags and of names were chosen for this table."""
    return WordVectors(Bundle(SHIPPED))
