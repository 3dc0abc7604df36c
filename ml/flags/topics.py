"""Reads a text for what it is about: its topic words, their weights and their vectors."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ml.encoders.word_vectors import WordVectors
from ml.punctuation import among_capitals, straighten

EVERYDAY, COMMON, TOO_COMMON, UNKNOWN = 4.0, 5.7, 6.0, 2.5  # Zipf frequencies
WEIGHTLESS, HEAVIEST = 6.2, 2.5  # a word weighs the amount by which its Zipf frequency is under the first
SCHOOL_WEIGHT = 0.3

WORD = re.compile(r"(?<![@\w'])[^\W\d_]+(?:'[^\W\d_]+)?\b")
ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
# These belong to any task or any essay.
EMPTY = frozenset(
    """able actually agree almost already also although always another answer anything anyway argue argument
    argumentative around article author believe better body cannot cite claim claims conclude conclusion convince
    convincing could dear describe detail details different disagree either else enough especially essay even every
    everyone everything evidence example examples excerpt explain finally first firstly furthermore however ideas
    important include information instance instead introduction lastly letter many maybe might moreover much often
    opinion overall paragraph passage position probably question rather read really reason reasons relevant response
    said says second secondly sentences should shows since sincerely someone something sometimes specific stated states
    story summarize support supporting supports sure text texts therefore thing things third though used uses using
    usually whether while whole within without write writing""".split()
)
# Students use these whatever the topic, and far more than other writers do.
SCHOOL = frozenset(
    """child children class classes education family friend friends kid kids learn learning parents person school
    schools student students teacher teachers""".split()
)


@dataclass(frozen=True, eq=False)
class Topic:
    """Each list and array has one entry for each different topic word."""

    words: list[str]
    stems: list[str]
    counts: np.ndarray
    zipfs: np.ndarray
    weights: np.ndarray  # of one use
    vectors: np.ndarray
    uses: Counter[str]  # of each stem

    @property
    def size(self) -> int:
        return self.uses.total()

    @property
    def masses(self) -> np.ndarray:
        masses: np.ndarray = self.counts * self.weights
        return masses

    @property
    def direction(self) -> np.ndarray:
        return unit(self.masses @ self.vectors)

    def heaviest(self, masses: np.ndarray) -> str:
        """Up to three words, in quotation marks. A word with no mass is never named."""
        by_stem: dict[str, str] = {}
        for index in np.argsort(-masses, kind="stable")[: np.count_nonzero(masses)]:
            by_stem.setdefault(self.stems[index], self.words[index])
        return quoted(list(by_stem.values())[:3])


@dataclass(frozen=True, eq=False)
class Wording:
    text: str
    words: list[str]  # in lower case, and empty where the word may be a name
    starts: np.ndarray  # of each word in the text
    topical: np.ndarray  # each word's index in the topic, or -1
    topic: Topic


class TopicReader:
    def __init__(self, vectors: WordVectors, rarity: Callable[[str], float]) -> None:
        self._vectors, self._rarity = vectors, rarity
        usual = [word for word in vectors.vocabulary() if word.isalpha() and EVERYDAY < rarity(word) < COMMON]
        self._any_english = unit(np.array([10 ** rarity(word) for word in usual], np.float32) @ vectors.of(usual))

    def read(self, text: str, given: Collection[str] = ()) -> Wording:
        """A word with a capital may be a name, and one in no dictionary a slip. Each counts only if it is `given`."""
        found = list(WORD.finditer(straighten(text)))
        written = [match[0] for match in found]
        each = zip((word.lower().removesuffix("'s") for word in written), written, among_capitals(written), strict=True)
        words = [word if own.islower() or shouted or own == "I" or word in given else "" for word, own, shouted in each]
        kept = {word for word in set(words) if self._is_topical(word) and (self._rarity(word) or word in given)}
        topic = self.topic(word for word in words if word in kept)
        index = {word: number for number, word in enumerate(topic.words)}
        topical = np.array([index.get(word, -1) for word in words], dtype=int)
        return Wording(text, words, np.array([match.start() for match in found], dtype=int), topical, topic)

    def topic_words(self, text: str) -> list[str]:
        """Names among them."""
        words = (word.removesuffix("'s") for word in WORD.findall(straighten(text).lower()))
        return [word for word in words if self._is_topical(word)]

    def topic(self, topic_words: Iterable[str]) -> Topic:
        counts = Counter(topic_words)
        words = list(counts)
        zipfs = np.array([self._rarity(word) or UNKNOWN for word in words], np.float32)
        weights = np.minimum(WEIGHTLESS - zipfs, HEAVIEST)
        weights[[word in SCHOOL for word in words]] *= SCHOOL_WEIGHT
        # The part that all English shares would make any two long texts look alike.
        vectors = self._vectors.of(words)
        vectors -= np.outer(vectors @ self._any_english, self._any_english)
        uses = Counter(map(stem, counts.elements()))
        return Topic(
            words, list(map(stem, words)), np.array(list(counts.values()), np.float32), zipfs, weights, vectors, uses
        )

    def _is_topical(self, word: str) -> bool:
        is_plain = len(word) > 2 and word.isascii() and word.isalpha()
        return is_plain and word not in EMPTY and self._rarity(word) < TOO_COMMON


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    return ENDING.sub("", word)[:5]


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / (float(np.linalg.norm(vector)) or 1)


def quoted(words: Iterable[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)


def opening(text: str, words: int = 8) -> str:
    return quoted([" ".join(text.split(maxsplit=words)[:words])[: 12 * words].rstrip(".,;:") + "…"])
