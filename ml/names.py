"""Gives everyone and everywhere in an essay one name before the models read it, so that no name can move a mark."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ml.context import Context, given_words
from ml.encoders.word_vectors import WordVectors
from ml.language.dictionary import Dictionary
from ml.language.names import DISGUISED, OPENERS, PARTICLES
from ml.language.slips import SLIPS
from ml.punctuation import among_capitals, opens_sentence, straighten

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

STAND_IN = "Alex"
LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
# What is left where a name was taken out, such as Generic_Name or @PERSON1; or else a word, without its "'s".
# The parts of "al-Rashid", "De'Andre" and "Ji-woo" are one word.
WORD = re.compile(
    r"(?P<taken_out>@[A-Z]+\d*|\b[A-Z][A-Za-z]+(?:_[A-Z][A-Za-z]+)+)"
    rf"|(?:\b[A-Za-z][a-z]{{0,2}}['-](?=[A-Z][a-z]))?(?![a-z]){LETTERS}(?:-{LETTERS})?(?:'t\b)?|{LETTERS}"
)
OPENING_MARK = re.compile(r"""(?:\s["'(]|[:•*] *|\s- *|\d\) *)$""")
# These two lists only point out the direction of names in the word table.
SOME_NAMES = """ali andre diego hassan ivan jones julia kevin khan kumar laura leila ling marcus miller olga omar patel
    pedro peter ravi robert rodriguez rosa singh sofia susan wang williams yuki""".split()
SOME_WORDS = """after although another because before bring children clearly early every finally give good however
    imagine important learning many money often people perhaps reason school second should small students their think
    using water while without work""".split()
LIKE_A_NAME = 0.03  # the cosine with that direction
# Zipf frequencies. With a capital, a word above the second is a slip or follows a missing full stop.
COMMON, TOO_COMMON = 4.6, 5.5
SHORTEST_SLIP = 6  # letters; most shorter names are one slip from some word
LONGEST_INITIALS = 3
TITLES = frozenset(("dr", "miss", "mr", "mrs", "ms"))
WORD_ENDINGS = ("s", "ed", "ing", "ion", "ly", "al", "ful", "work")
PARSE: list[int | str] = ["TAG", "HEAD", "DEP"]


@dataclass(frozen=True)
class Disguised:
    original: str
    names: list[tuple[int, int]]

    @property
    def text(self) -> str:
        """It has the same words in the same places, counting from space to space."""
        edges = [0, *(edge for name in self.names for edge in name), len(self.original)]
        return STAND_IN.join(self.original[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def parse(self, nlp: Language) -> tuple[Doc, Doc]:
        """The original and the disguised text, which both carry the parse of the second."""
        doc = nlp.make_doc(self.original)
        if not self.names:
            return (parsed := nlp(doc)), parsed
        with doc.retokenize() as retokenizer:
            for name in self.names:
                if (parts := doc.char_span(*name)) and len(parts) > 1:
                    retokenizer.merge(parts)
        starts = {start for start, _ in self.names}
        for token in doc:
            if token.idx in starts:
                token.ent_type_ = DISGUISED
        words = [STAND_IN if token.idx in starts else token.text for token in doc]
        parsed = nlp(type(doc)(nlp.vocab, words, [bool(token.whitespace_) for token in doc]))
        parse: Any = parsed.to_array(PARSE)
        return doc.from_array(PARSE, parse), parsed


class Names:
    def __init__(self, vectors: WordVectors, dictionary: Dictionary) -> None:
        self._vectors, self._dictionary, self._listed = vectors, dictionary, frozenset(vectors.vocabulary())
        names, words = vectors.of(SOME_NAMES).mean(0), vectors.of(SOME_WORDS).mean(0)
        self._direction = (names - words) / np.linalg.norm(names - words)
        self._is_name = lru_cache(maxsize=8192)(self._judge)

    def disguise(self, text: str, context: Context) -> Disguised:
        """Words of the task and passage stay, since they are the topic."""
        plain = straighten(text)
        found = list(WORD.finditer(plain))
        ordinary = {word[0] for word in found if word[0].islower()} | given_words(context) | TITLES
        names = {
            word[0]
            for word, is_among in zip(found, among_capitals([word[0] for word in found]), strict=True)
            if word[0].lower() not in ordinary and self._is_name(word[0], is_among or may_be_for_style(plain, word))
        }
        hidden = [word.span() for word in found if word["taken_out"] or word[0] in names]
        starts = {start for start, _ in hidden}
        particles = [word.span() for word in found if word[0] in PARTICLES and word.end() + 1 in starts]
        return Disguised(text, sorted(hidden + particles))

    def _judge(self, written: str, is_for_style: bool) -> bool:
        word, dictionary = written.lower(), self._dictionary
        if (
            written.islower()
            or word.endswith("'t")
            or word in SLIPS
            or (written.isupper() and len(word) <= LONGEST_INITIALS)
        ):
            return False
        first, *rest = re.split("['-]", word)
        if rest:  # "Ji-woo" and "Garcia-Lopez", but not "Well-known"
            is_compound = all(len(part) > 2 and dictionary.zipf(part) >= COMMON for part in (first, *rest))
            return not (is_compound or (len(first) == 1 and "-" in word))
        if word not in dictionary:
            near = dictionary.near(word, 1) if len(word) >= SHORTEST_SLIP else ()
            common = [meant for meant in near if dictionary.zipf(meant) >= COMMON and not self._is_like_a_name(meant)]
            if OPENERS.intersection(near) or (is_for_style and common):
                return False
        elif word in OPENERS or dictionary.zipf(word) >= TOO_COMMON:
            return False
        if not is_for_style:
            return True
        if word in self._listed:
            return self._is_like_a_name(word)
        return not (word in dictionary and word.endswith(WORD_ENDINGS))

    def _is_like_a_name(self, word: str) -> bool:
        return bool(self._vectors.of([word])[0] @ self._direction > LIKE_A_NAME)


def may_be_for_style(text: str, word: re.Match[str]) -> bool:
    """Whether a word would have its capital even if it were no name."""
    before = text[max(0, word.start() - 4) : word.start()]
    return word[0].isupper() or opens_sentence(text, word.start()) or bool(OPENING_MARK.search(before))
