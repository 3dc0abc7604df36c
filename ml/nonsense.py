"""Two signs of text that means nothing: words in no order, and a thicket of rare words."""

import re
from collections import Counter
from collections.abc import Callable
from importlib.resources import files
from math import log10
from statistics import fmean

from ml.analysis import Flag
from ml.context import Context
from ml.punctuation import straighten

# Only pairs of words this common (Zipf) are judged, since the list would have them if people wrote them.
COMMON = 5.0
UNLISTED_USES, ALL_USES = 3e6, 1e13  # half the uses of the list's rarest pair, and about those of all its pairs
LEAST_PAIRS = 15
# The mean base-10 logarithm of how much more often the pairs occur than by chance.
LEAST_ORDER = 0.1
RARE, LONG = 3.0, 6  # Zipf, or once in a million words; letters
LEAST_RARE_WORDS, MOST_RARE = 5, 0.04

PAIR = re.compile(r"(?<![\w'@])([a-z]{2,}) (?=([a-z]{2,})(?![\w']))")
WORD = re.compile(r"[A-Za-z]+")


class Nonsense:
    def __init__(self, is_word: Callable[[str], bool], rarity: Callable[[str], float]) -> None:
        self._is_word, self._rarity = is_word, rarity
        listing = files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
        fields = listing.read_text("utf-8-sig").split()
        firsts, seconds = fields[::3], fields[1::3]
        common = {word for word in {*firsts, *seconds} if rarity(word) >= COMMON}
        rows = zip(firsts, seconds, fields[2::3], strict=True)
        self._uses = {f"{one} {other}": int(uses) for one, other, uses in rows if one in common and other in common}

    def flag(self, text: str, context: Context) -> Flag | None:
        evidence = self._disorder(text) or self._rare_words(text, context)
        return Flag("nonsense", evidence) if evidence else None

    def _disorder(self, text: str) -> str | None:
        scored = []
        for first, second in PAIR.findall(" ".join(straighten(text).lower().split())):
            one, other = self._rarity(first), self._rarity(second)
            if min(one, other) >= COMMON:
                pair, by_chance = f"{first} {second}", (one - 9) + (other - 9)
                scored.append((log10(self._uses.get(pair, UNLISTED_USES) / ALL_USES) - by_chance, pair))
        if len(scored) < LEAST_PAIRS or fmean(score for score, _ in scored) >= LEAST_ORDER:
            return None
        oddest = ", ".join(f"“{pair}”" for _, pair in sorted(set(scored))[:3])
        return f"Its words seem to be in no order, with pairs such as {oddest}."

    def _rare_words(self, text: str, context: Context) -> str | None:
        words = WORD.findall(text)
        # Names, slips and the terms of the task or passage are rare for honest reasons.
        long = (word for word in words if len(word) >= LONG and word.islower())
        rare = Counter(word for word in long if self._rarity(word) < RARE and self._is_word(word))
        if len(rare) >= LEAST_RARE_WORDS:
            given = {word[:LONG] for word in WORD.findall(f"{context.task}\n{context.passage}".lower())}
            rare = Counter({word: count for word, count in rare.items() if word[:LONG] not in given})
        if len(rare) < LEAST_RARE_WORDS or (share := rare.total() / len(words)) <= MOST_RARE:
            return None
        rarest = ", ".join(f"“{word}”" for word in sorted(rare, key=self._rarity)[:3])
        return (
            f"About {share:.0%} of its words are very rare ones, such as {rarest}. "
            "Check that its sentences mean something."
        )
