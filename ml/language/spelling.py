"""Notes on single words that are in no dictionary."""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ml.analysis import Note
from ml.context import Context
from ml.language.dictionary import Dictionary
from ml.language.slips import SLIPS
from ml.language.suggestions import suggest
from ml.language.text import Essay, straighten

WORD = re.compile(r"\w+(?:'\w+)*")
LONGEST = 30  # letters; nothing longer is a slip for a real word
MOST_SEARCHES = 150  # different words in one essay; later ones get a note with no fix, so nonsense stays cheap
PREFIXES = ("anti", "co", "cyber", "mega", "micro", "mini", "multi", "non", "over", "pre", "re", "semi", "un", "under")
SUFFIXES = ("s", "less", "like", "ness")


def spelling_notes(essay: Essay, context: Context, dictionary: Dictionary) -> Iterator[Note]:
    given = {word.lower(): word for word in WORD.findall(straighten(f"{context.task}\n{context.passage}"))}
    matches = list(WORD.finditer(essay.text))
    on_topic = given.keys() | {match[0].lower() for match in matches}
    names = {match[0] for match in matches if match[0][0].isupper() and not essay.opens_sentence(match.start())}
    proper = {token.idx for token, tag in zip(essay.tokens, essay.tags, strict=True) if tag.startswith("NNP")}
    terms = sorted(word for word in given if len(word) > 3 and word.isalpha())

    @cache
    def guess(word: str) -> tuple[str | None, str | None]:
        """The likeliest word of all, and the word of the task or passage that this one nearly is."""
        if len(word) > LONGEST or guess.cache_info().misses > MOST_SEARCHES:
            return None, None
        term = process.extractOne(word, terms, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
        return suggest(word, dictionary, on_topic), given[term[0]] if term and len(word) > 4 else None

    for match in matches:
        start, written = match.start(), match[0].removesuffix("'s")
        word, end = written.lower(), start + len(written)
        if (word in dictionary and word not in SLIPS) or word in given or essay.not_prose[start]:
            continue
        may_be_name = written in names or written[1:] != word[1:]
        if word in SLIPS:
            if written == match[0] and not essay.quoted[start] and (not may_be_name or word in ("im", "ive")):
                kind, rule, message, known = SLIPS[word]
                yield essay.replace(start, end, rule, message, known, kind)
            continue
        if not _looks_misspelt(word, essay.text[end : end + 1], dictionary):
            continue
        fix, term = guess(word)
        if term and term.lower() not in dictionary:
            fix = fix or term
        if term and fix and fix.lower() == term.lower():
            fix = term if term[0].isupper() and written[0].isupper() else fix
            # A name in everyday use is its owner's spelling, however close to a word in the passage.
            if written[0].isupper() and may_be_name and dictionary.zipf(word) >= 3:
                continue
        elif essay.quoted[start] or may_be_name:
            continue
        elif written[0].isupper() and (fix is None or (start in proper and not _plain_slip(word, fix, dictionary))):
            continue
        if fix:
            yield essay.replace(start, end, "spelling", 'Check the spelling. Did you mean "{fix}"?', fix, "spelling")
        elif not _may_be_word(word, dictionary):
            yield Note(start, end, "spelling", "spelling", "Check the spelling of this word.", None)


def _looks_misspelt(word: str, following: str, dictionary: Dictionary) -> bool:
    """Numbers, abbreviations, words of other alphabets and prefixes before a hyphen are not ours to judge."""
    if not (word.isascii() and word.replace("'", "").isalpha()) or len(word) < 3:
        return False
    return not (following == "-" and dictionary.zipf(word) >= 3)


def _plain_slip(word: str, fix: str, dictionary: Dictionary) -> bool:
    """A long word one slip from an everyday word is no name, even where the tagger takes it for one."""
    return len(word) >= 7 and OSA.distance(word, fix) == 1 and dictionary.zipf(fix) >= 4


def _may_be_word(word: str, dictionary: Dictionary) -> bool:
    """With no likely fix, a word that is in real use, or regularly built on one, gets the benefit of the doubt."""
    stems = [word.removeprefix(prefix) for prefix in PREFIXES] + [word.removesuffix(suffix) for suffix in SUFFIXES]
    return dictionary.zipf(word) >= 2.5 or any(len(stem) > 3 and stem in dictionary for stem in stems)
