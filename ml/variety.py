"""Holds an essay's notes to US or British spelling. Light enough for the web process to import."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ml.analysis import Note, without_overlaps
from ml.punctuation import NOT_PROSE, QUOTATION, mask, opens_sentence, straighten
from ml.spellings import RESPELT

VARIETIES = {"": "US or British", "us": "US", "british": "British"}

WORD = re.compile(r"\w+")
# At the start of a sentence, these may as well be someone's name.
ALSO_NAMES = ("Gray", "Honor", "Honour", "Labor", "Labour", "Savior", "Saviour")
CAPITAL_NEXT = re.compile(r" +[A-Z]")


def notes_for(text: str, notes: Sequence[Note], variety: str, given: str = "") -> list[Note]:
    """`given` is the task and passage, whose spellings a student may follow."""
    if not variety:
        return list(notes)
    found = [_respell_note(note, RESPELT[variety]) for note in notes if not _doubts_own_spelling(text, note, variety)]
    others = list(_other_variety(straighten(text), variety, given))
    if others:
        taken = {place for note in found for place in range(note.start, note.end)}
        found += [note for note in others if taken.isdisjoint(range(note.start, note.end))]
    return without_overlaps(found)


def _doubts_own_spelling(text: str, note: Note, variety: str) -> bool:
    """The dictionaries lack some British forms, such as "memorises"."""
    return variety == "british" and note.rule == "spelling" and text[note.start : note.end].lower() in RESPELT["us"]


def _respell_note(note: Note, spellings: Mapping[str, str]) -> Note:
    if not note.fix or (fix := WORD.sub(lambda word: _respell(word[0], spellings), note.fix)) == note.fix:
        return note
    return replace(note, fix=fix, message=note.message.replace(note.fix, fix))


def _respell(word: str, spellings: Mapping[str, str]) -> str:
    if (other := spellings.get(word.lower())) is None:
        return word
    return other.upper() if word.isupper() else other.capitalize() if word[0].isupper() else other


@lru_cache(maxsize=16)
def _words(text: str) -> frozenset[str]:
    return frozenset(WORD.findall(text.lower()))


def _other_variety(text: str, variety: str, given: str) -> Iterator[Note]:
    spellings, allowed = RESPELT[variety], _words(given)
    found = [word for word in WORD.finditer(text) if (lower := word[0].lower()) in spellings and lower not in allowed]
    if not found:
        return
    quoted = mask(text, QUOTATION)
    names = {word[0] for word in found if not word[0].islower() and not _is_plain_opener(text, word)}
    for word in found:
        if word[0] not in names and not quoted[word.start()] and not _is_in_link(text, word):
            fix = _respell(word[0], spellings)
            message = f'In {VARIETIES[variety]} spelling, this is "{fix}".'
            yield Note(word.start(), word.end(), "spelling", "variety", message, fix)


def _is_plain_opener(text: str, word: re.Match[str]) -> bool:
    """Whether its capital is there only because it begins a sentence."""
    plain = word[0].istitle() and word[0] not in ALSO_NAMES and not CAPITAL_NEXT.match(text, word.end())
    return plain and opens_sentence(text, word.start())


def _is_in_link(text: str, word: re.Match[str]) -> bool:
    """Only the word's surroundings are searched, since the pattern is slow over a whole essay."""
    before, after = text[max(0, word.start() - 100) : word.end()], text[word.start() : word.end() + 100]
    return bool(NOT_PROSE.match(before.rsplit(maxsplit=1)[-1]) or NOT_PROSE.match(after))
