"""Stretches of an essay that are not in English."""

import re
from collections.abc import Callable
from functools import lru_cache

from ml.analysis import Flag
from ml.context import Context, given_words
from ml.flags.topics import opening
from ml.punctuation import among_capitals, straighten

# A word that is not English scores 1. Bad spelling has such words too, but among English ones, which score under 0.
EVERYDAY_SCORE, ENGLISH_SCORE, LEAST_SCORE = -3.0, -1.0, 6.0
EVERYDAY, KNOWN = 5.5, 4.0  # Zipf; the dictionary's rarer short words are often those of other languages
LEAST_SHARE, ENOUGH_WORDS = 0.1, 40  # a saying or a line of dialogue passes
LETTERS_A_WORD = 2  # in scripts that leave no spaces
# The two-letter words that are far commoner in English than in its neighbours.
ENGLISH_SHORTS = frozenset("at be by if is it my of or to up us we".split())

PIECE = re.compile(r"\S+")
NO_LANGUAGE = re.compile(r"[\d@/_=]")  # addresses, numbers and the like
UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
LETTERS = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")


class Foreign:
    def __init__(self, is_word: Callable[[str], bool], rarity: Callable[[str], float]) -> None:
        self._is_word, self._rarity = is_word, rarity
        self._score = lru_cache(maxsize=16_384)(self._score_piece)

    def flag(self, text: str, context: Context) -> Flag | None:
        stretches = self._stretches(text, given_words(context))
        foreign = sum(_length(text[start:end]) for start, end in stretches)
        if not stretches or ((share := foreign / _length(text)) < LEAST_SHARE and foreign < ENOUGH_WORDS):
            return None
        start, end = max(stretches, key=lambda stretch: stretch[1] - stretch[0])
        return Flag(
            "not-english",
            f"About {share:.0%} of it does not seem to be in English, such as {opening(text[start:end])}. "
            "The models can judge only English.",
        )

    def _stretches(self, text: str, given: frozenset[str]) -> list[tuple[int, int]]:
        """Each runs from where the running score leaves 0 to where it peaks."""
        found, total, peak, start, end = [], 0.0, 0.0, 0, 0
        pieces = list(PIECE.finditer(straighten(text)))
        for piece, shouted in zip(pieces, among_capitals([piece[0] for piece in pieces]), strict=True):
            score = self._score(piece[0].lower() if shouted else piece[0])
            if score > 0 and given.issuperset(LETTERS.findall(piece[0].lower())):
                continue
            if not total:
                start = piece.start()
            total += score
            if total > peak:
                peak, end = total, piece.end()
            if total <= max(peak - 2 * LEAST_SCORE, 0):
                if peak >= LEAST_SCORE:
                    found.append((start, end))
                total = peak = 0
        return found + [(start, end)] * (peak >= LEAST_SCORE)

    def _score_piece(self, piece: str) -> float:
        if unspaced := len(UNSPACED.findall(piece)):
            return unspaced / LETTERS_A_WORD
        parts = LETTERS.findall(piece)
        # A word with a capital may be a name.
        if not parts or NO_LANGUAGE.search(piece) or any(letter.isupper() for letter in piece):
            return 0
        word = max(parts, key=len)
        if word in ENGLISH_SHORTS or (len(word) > 2 and self._rarity(word) >= EVERYDAY):
            return EVERYDAY_SCORE if len(word) > 2 else ENGLISH_SCORE
        if not self._is_word(word):
            return 1
        return ENGLISH_SCORE if len(word) > 5 or (len(word) > 3 and self._rarity(word) >= KNOWN) else 0


def _length(text: str) -> float:
    return len(text.split()) + len(UNSPACED.findall(text)) / LETTERS_A_WORD
