"""A bundle's word table, read without its networks."""

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ml.bundle import Bundle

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

    def total(self, weights: dict[str, float]) -> np.ndarray:
        """The weighted sum of the words' unit vectors. There must be a word, and each must be all letters."""
        encoding = self._tokenizer.encode(list(weights), is_pretokenized=True, add_special_tokens=False)
        ids, firsts = encoding.ids, np.flatnonzero(np.diff(np.array(encoding.word_ids), prepend=-1))
        vectors = np.add.reduceat(self._table[ids] * self._scales[ids] - self._centre, firsts)
        total: np.ndarray = (np.array(list(weights.values())) / np.linalg.norm(vectors, axis=1)) @ vectors
        return total
