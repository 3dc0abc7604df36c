"""Gives everyone and everywhere in an essay one name before the models read it, so that no name can move a mark."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ml.context import Context
from ml.encoders.word_vectors import WordVectors
from ml.punctuation import opens_sentence, straighten

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

STAND_IN = "Alex"
# What is left where a name was taken out, such as Generic_Name or @PERSON1; or else a word, without its "'s".
WORD = re.compile(r"(@[A-Z]+\d*|\b[A-Z][A-Za-z]+(?:_[A-Z][A-Za-z]+)+)|(?:\b[A-Z]'(?=[A-Z]))?[^\W\d_]+")
# These two lists only point out the direction of names in the word table.
SOME_NAMES = """ali andre diego hassan ivan jones julia kevin khan kumar laura leila ling marcus miller olga omar patel
    pedro peter ravi robert rodriguez rosa singh sofia susan wang williams yuki""".split()
SOME_WORDS = """after although another because before bring children clearly early every finally give good however
    imagine important learning many money often people perhaps reason school second should small students their think
    using water while without work""".split()
LIKE_A_NAME = 0.06  # the cosine with that direction
TOO_COMMON = 5.5  # a Zipf frequency. With a capital, such a word is a slip or follows a missing full stop.
TITLES = frozenset(("dr", "miss", "mr", "mrs", "ms"))
WORD_ENDINGS = ("s", "ed", "ing", "ion", "ly", "al", "ful", "work")
PARSE: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]


@dataclass(frozen=True)
class Disguised:
    original: str
    names: list[tuple[int, int]]

    @property
    def text(self) -> str:
        """It has the same words in the same places, counting from space to space."""
        edges = [0, *(edge for name in self.names for edge in name), len(self.original)]
        return STAND_IN.join(self.original[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def parse(self, nlp: "Language") -> tuple["Doc", "Doc"]:
        """The original and the disguised text, which both carry the parse of the second."""
        doc, starts = nlp.make_doc(self.original), {start for start, _ in self.names}
        if not starts:
            return (parsed := nlp(doc)), parsed
        words = [STAND_IN if token.idx in starts else token.text for token in doc]
        parsed = nlp(type(doc)(nlp.vocab, words, [bool(token.whitespace_) for token in doc]))
        parse: Any = parsed.to_array(PARSE)
        return doc.from_array(PARSE, parse), parsed


class Names:
    def __init__(self, vectors: WordVectors, rarity: Callable[[str], float]) -> None:
        self._vectors, self._rarity, self._listed = vectors, rarity, frozenset(vectors.vocabulary())
        names, words = vectors.of(SOME_NAMES).mean(0), vectors.of(SOME_WORDS).mean(0)
        self._direction = (names - words) / np.linalg.norm(names - words)
        self._is_only_a_name = lru_cache(maxsize=4096)(self._judge)

    def disguise(self, text: str, context: Context) -> Disguised:
        """Words of the task and passage stay, since they are the topic."""
        plain, given = straighten(text), given_words(context)
        found = list(WORD.finditer(plain))
        ordinary = {word[0] for word in found if word[0].islower()} | given | TITLES
        capitalised = [word for word in found if word[0][0].isupper() and not word[0].isupper()]
        names = {
            word[0]
            for word in capitalised
            if (lower := word[0].lower()) not in ordinary
            and self._rarity(lower) < TOO_COMMON
            and (not opens_sentence(plain, word.start()) or self._is_only_a_name(lower))
        }
        return Disguised(text, [word.span() for word in found if word[1] or word[0] in names])

    def _judge(self, word: str) -> bool:
        """For a word whose capital says nothing, because it opens a sentence."""
        if word in self._listed:
            return bool(self._vectors.of([word])[0] @ self._direction > LIKE_A_NAME)
        return not (self._rarity(word) and word.endswith(WORD_ENDINGS))


@lru_cache(maxsize=16)
def given_words(context: Context) -> frozenset[str]:
    return frozenset(word[0].lower() for word in WORD.finditer(straighten(f"{context.task}\n{context.passage}")))
