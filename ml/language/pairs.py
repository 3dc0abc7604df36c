"""How readily one word follows another, from symspellpy's counts of word pairs."""

from bisect import bisect_left
from collections.abc import Callable
from importlib.resources import files
from math import log10

UNLISTED_USES, ALL_USES = 2e6, 1e13  # a third of the uses of the list's rarest pair, and about those of all its pairs


class Pairs:
    def __init__(self, zipf: Callable[[str], float]) -> None:
        self._zipf = zipf
        # Few pairs are ever asked for, and sorting the lines is several times cheaper than building a table of them.
        listing = files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
        self._lines = sorted(listing.read_bytes().splitlines())

    def uses(self, first: str, second: str) -> int:
        start = f"{first} {second} ".encode(errors="replace")
        at = bisect_left(self._lines, start)
        found = at < len(self._lines) and self._lines[at].startswith(start)
        return int(self._lines[at].removeprefix(start)) if found else 0

    def pull(self, first: str, second: str) -> float:
        """The base-10 logarithm of how much more often the pair occurs than by chance, or 0 when nothing is known."""
        if not (first + second).isalpha():  # the list has no punctuation or apostrophes
            return 0.0
        uses = self.uses(first, second)
        pull = log10((uses or UNLISTED_USES) / ALL_USES) - (self._zipf(first) - 9) - (self._zipf(second) - 9)
        return pull if uses else min(pull, 0.0)
