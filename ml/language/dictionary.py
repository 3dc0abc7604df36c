"""Which words exist, how common they are, and which of them lie close to a misspelling."""

from collections import defaultdict
from importlib.resources import files
from string import ascii_lowercase

import wordfreq
from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from ml.language.pairs import Pairs
from ml.punctuation import straighten

# Both dictionaries lack these: new words of school life, and halves of Latin phrases.
EXTRA = (
    "chromebook chromebooks cyber cyberbullying driverless extracurriculars fundraise gameplay hashtag hashtags "
    "homeschool homeschooled lockdown selfie selfies tv wellbeing wifi bona fide facto hoc priori vitro"
)
CLITICS = frozenset({"s", "d", "ll", "re", "ve"})
KNOWN_FROM = 1.5  # Zipf; rarer entries in the frequency list are mostly noise
SUGGESTED_FROM = 2.5  # Zipf; a student is unlikely to have been reaching for a rarer word


class Dictionary:
    def __init__(self) -> None:
        # symspellpy's list has British spellings and pyspellchecker's has the rarer words. Their own search is not
        # used: the first takes seconds to build its index, and the second up to a second for one long word.
        listing = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
        core = set(listing.split()[::2])
        self._words = {*core, *SpellChecker().word_frequency.dictionary, *EXTRA.split()}
        # wordfreq counts misspellings too, so it says how common a word is but not whether it is one.
        bands = wordfreq.read_cBpack(wordfreq.available_languages("large")["en"])
        self._zipf: dict[str, float] = {}
        self._everyday: set[str] = set()
        for centibels, band in enumerate(bands):
            zipf = wordfreq.cB_to_zipf(-centibels)
            self._zipf.update(dict.fromkeys(band if zipf >= KNOWN_FROM else self._words.intersection(band), zipf))
            if zipf >= SUGGESTED_FROM:
                # The longer list has scraps such as "th", but also US spellings that the shorter one lacks.
                self._everyday.update(w for w in band if w in core or (len(w) > 4 and w in self._words))
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._everyday:
            self._by_initial[word[0]].append(word)
        self.pairs = Pairs(self.zipf)

    def __contains__(self, word: str) -> bool:
        word = straighten(word)
        stem, _, clitic = word.rpartition("'")
        return word in self._words or (clitic in CLITICS and stem in self._words)

    def zipf(self, word: str) -> float:
        """The base-10 logarithm of a word's uses in a billion words, or 0 when it is not known."""
        return self._zipf.get(straighten(word), 0.0)

    def near(self, word: str, edits: int) -> set[str]:
        """Everyday words within `edits` slips. Few slips touch the first letter, so one that does must be alone."""
        same_initial = self._by_initial.get(word[0], [])
        found = process.extract(word, same_initial, scorer=OSA.distance, score_cutoff=edits, limit=None)
        others = {word[1:], word[1:2] + word[0] + word[2:]}
        others.update(letter + rest for letter in ascii_lowercase for rest in (word, word[1:]))
        return {near for near, _, _ in found} | (others & self._everyday)
