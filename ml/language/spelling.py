"""Notes on single words that are in no dictionary."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ml.analysis import Note
from ml.context import Context
from ml.language import names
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
    given, allowed, terms = _given_words(context)
    matches = list(WORD.finditer(essay.text))
    forms = {match[0] for match in matches}
    on_topic = allowed | {form.lower() for form in forms}
    capitalised = (match for match in matches if match[0][0].isupper() and not essay.opens_sentence(match.start()))
    named = {match[0].removesuffix("'s").lower() for match in capitalised}
    parts_of_names = names.small_parts(essay.text, dictionary)

    @cache
    def guess(word: str) -> str | None:
        if len(word) > LONGEST or guess.cache_info().misses > MOST_SEARCHES:
            return None
        nearest = process.extractOne(word, terms, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2)
        return suggest(word, dictionary, on_topic, nearest[0] if nearest else None)

    doubted = {form for form in forms if form.lower() not in dictionary or form.lower() in SLIPS}
    for match in (match for match in matches if match[0] in doubted):
        start, written = match.start(), match[0].removesuffix("'s")
        word, end = written.lower(), start + len(written)
        if (word in dictionary and word not in SLIPS) or word in allowed or essay.not_prose[start]:
            continue
        is_name = word in named or written[1:] != word[1:]
        if word in SLIPS:
            plain = written.islower() or word == "im" or not (is_name or word == "noone")  # Noone is a surname
            if plain and written == match[0] and not essay.quoted[start]:
                kind, rule, message, known = SLIPS[word]
                yield essay.replace(start, end, rule, message, known, kind)
            continue
        if not _looks_misspelt(word, essay.text[end : end + 1], dictionary):
            continue
        if start in parts_of_names or (written[0].isupper() and names.introduced(essay.text, start)):
            continue
        fix = guess(word)
        if fix and dictionary.zipf(word) > max(2, dictionary.zipf(fix) - RARER_BY):
            continue
        if written.islower() and not is_name:
            speak = (fix in allowed and len(word) > 4) or not essay.quoted[start]
        elif fix is None:
            speak = False
        elif fix in allowed and names.misses_term(word, fix, fix not in given, dictionary):
            speak = True
        else:
            opens = not (is_name or essay.quoted[start])
            speak = opens and names.slip_opens_sentence(word, fix)
        if speak and fix:
            if fix not in dictionary and fix not in given and fix in allowed:
                fix = fix.capitalize()
            yield essay.replace(start, end, "spelling", 'Check the spelling. Did you mean "{fix}"?', fix, "spelling")
        elif speak and not _may_be_word(word, dictionary):
            yield Note(start, end, "spelling", "spelling", "Check the spelling of this word.", None)


@lru_cache(maxsize=8)
def _given_words(context: Context) -> tuple[set[str], set[str], list[str]]:
    """The words of the task and passage: as written, in lower case, and those long enough to be nearly missed."""
    given = {word.removesuffix("'s") for word in WORD.findall(straighten(f"{context.task}\n{context.passage}"))}
    allowed = {word.lower() for word in given}
    return given, allowed, sorted(word for word in allowed if len(word) > 3 and word.isalpha())


def _looks_misspelt(word: str, following: str, dictionary: Dictionary) -> bool:
    """Numbers, abbreviations, words of other alphabets and prefixes before a hyphen are not ours to judge."""
    if not (word.isascii() and word.replace("'", "").isalpha()) or len(word) < 3:
        return False
    return not (following == "-" and dictionary.zipf(word) >= 3)


def _may_be_word(word: str, dictionary: Dictionary) -> bool:
    """With no likely fix, a word that is in real use, or regularly built on one, gets the benefit of the doubt."""
    stems = [word.removeprefix(prefix) for prefix in PREFIXES] + [word.removesuffix(suffix) for suffix in SUFFIXES]
    return dictionary.zipf(word) >= 2.5 or any(len(stem) > 3 and stem in dictionary for stem in stems)
