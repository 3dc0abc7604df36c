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
from ml.language.text import Essay
from ml.punctuation import straighten

WORD = re.compile(r"\w+(?:'\w+)*")
LONGEST = 30  # letters; nothing longer is a slip for a real word
MOST_SEARCHES = 150  # different words in one essay; later ones get a note with no fix, so nonsense stays cheap
RARER_BY = 1.0  # Zipf; a spelling that is used nearly as often as its "fix" is a word in its own right
PREFIXES = ("anti", "co", "cyber", "mega", "micro", "mini", "multi", "non", "over", "pre", "re", "semi", "un", "under")
SUFFIXES = ("s", "less", "like", "ness")


def spelling_notes(essay: Essay, context: Context, dictionary: Dictionary) -> Iterator[Note]:
    given = {word.removesuffix("'s") for word in WORD.findall(straighten(f"{context.task}\n{context.passage}"))}
    terms = sorted({word.lower() for word in given if len(word) > 3 and word.isalpha()})
    allowed = {word.lower() for word in given}
    matches = list(WORD.finditer(essay.text))
    on_topic = allowed | {match[0].lower() for match in matches}
    capitalised = (match for match in matches if match[0][0].isupper() and not essay.opens_sentence(match.start()))
    names = {match[0].removesuffix("'s").lower() for match in capitalised}
    proper = {token.idx for token, tag in zip(essay.tokens, essay.tags, strict=True) if tag.startswith("NNP")}

    @cache
    def guess(word: str) -> str | None:
        if len(word) > LONGEST or guess.cache_info().misses > MOST_SEARCHES:
            return None
        nearest = process.extractOne(word, terms, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
        return suggest(word, dictionary, on_topic, nearest[0] if nearest else None)

    for match in matches:
        start, written = match.start(), match[0].removesuffix("'s")
        word, end = written.lower(), start + len(written)
        if (word in dictionary and word not in SLIPS) or word in allowed or essay.not_prose[start]:
            continue
        is_name = word in names or written[1:] != word[1:]
        if word in SLIPS:
            if written == match[0] and not essay.quoted[start] and (written.islower() or not is_name or word == "im"):
                kind, rule, message, known = SLIPS[word]
                yield essay.replace(start, end, rule, message, known, kind)
            continue
        if not _looks_misspelt(word, essay.text[end : end + 1], dictionary):
            continue
        fix = guess(word)
        if fix and dictionary.zipf(word) > max(2, dictionary.zipf(fix) - RARER_BY):
            continue
        misses_term = fix in allowed and len(word) > 4
        if written.islower() and not is_name:
            speak = misses_term or not essay.quoted[start]
        elif fix is None:
            speak = False
        elif misses_term:
            # A name in everyday use is its owner's spelling, however close to a word of the passage.
            speak = dictionary.zipf(word) < 2.5 and (fix not in given or len(word) >= 7)
        else:
            speak = not (is_name or essay.quoted[start]) and _plain_slip(word, fix, start in proper, dictionary)
        if speak and fix:
            if fix not in dictionary and fix not in given and fix in allowed:
                fix = fix.capitalize()
            yield essay.replace(start, end, "spelling", 'Check the spelling. Did you mean "{fix}"?', fix, "spelling")
        elif speak and not _may_be_word(word, dictionary):
            yield Note(start, end, "spelling", "spelling", "Check the spelling of this word.", None)


def _looks_misspelt(word: str, following: str, dictionary: Dictionary) -> bool:
    """Numbers, abbreviations, words of other alphabets and prefixes before a hyphen are not ours to judge."""
    if not (word.isascii() and word.replace("'", "").isalpha()) or len(word) < 3:
        return False
    return not (following == "-" and dictionary.zipf(word) >= 3)


def _plain_slip(word: str, fix: str, tagged_as_name: bool, dictionary: Dictionary) -> bool:
    """Whether a word that opens a sentence is surely no name. Most short names are one slip from some word."""
    if not tagged_as_name and len(word) >= 6:
        return True
    return len(word) >= 7 and OSA.distance(word, fix) == 1 and dictionary.zipf(fix) >= 4


def _may_be_word(word: str, dictionary: Dictionary) -> bool:
    """With no likely fix, a word that is in real use, or regularly built on one, gets the benefit of the doubt."""
    stems = [word.removeprefix(prefix) for prefix in PREFIXES] + [word.removesuffix(suffix) for suffix in SUFFIXES]
    return dictionary.zipf(word) >= 2.5 or any(len(stem) > 3 and stem in dictionary for stem in stems)
