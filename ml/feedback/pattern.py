"""Choose one spelling or grammar pattern, and show up to three instances of it."""

import re
from collections import defaultdict

from ml.analysis import Note
from ml.feedback import wording
from ml.feedback.reading import LETTER, Reading
from ml.feedback.sentences import WORD

MOST_INSTANCES = 3
WORDS_AROUND = 2
PAUSES = ".,;:!?"


def describe_pattern(essay: Reading) -> str:
    by_rule: dict[str, list[Note]] = defaultdict(list)
    for note in sorted(essay.analysis.notes, key=lambda note: note.start):
        if not essay.is_copied((note.start, note.end)):
            by_rule[note.rule].append(note)
    if not by_rule:
        return ""
    # A grammar rule that recurs teaches more than a list of unrelated spellings, however long the list.
    notes = max(by_rule.values(), key=lambda notes: (notes[0].kind == "grammar" and len(notes) >= 3, len(notes)))
    return _spelling(essay, notes) if notes[0].kind == "spelling" else _grammar(essay, notes)


def _spelling(essay: Reading, notes: list[Note]) -> str:
    by_word: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        by_word[essay.read((note.start, note.end)).lower()].append(note)
    ranked = sorted(by_word.values(), key=lambda same: (not same[0].fix, -len(same)))
    lines = [wording.SPELLING]
    for note, *_ in ranked[:MOST_INSTANCES]:
        template = wording.CHANGE if note.fix else wording.LOOK_UP
        lines.append(template.format(written=essay.read((note.start, note.end)), fix=note.fix))
    return " ".join(lines)


def _grammar(essay: Reading, notes: list[Note]) -> str:
    """The first instance is worked through, and the others are left for the student."""
    first = next((note for note in notes if note.fix), notes[0])
    phrase, written = _phrase(essay, first), essay.read((first.start, first.end))
    message = re.sub(r'"([^"]+)"', r"“\1”", first.message)
    lines = [wording.LOOK_AT.format(phrase=phrase), message]
    if first.fix and LETTER.search(written) and f"“{first.fix}”" not in message:
        lines.append(wording.CHANGE.format(written=written, fix=first.fix))
    others = [other for other in dict.fromkeys(_phrase(essay, note) for note in notes) if other != phrase]
    if others:
        quoted = " and ".join(f"“{other}”" for other in others[: MOST_INSTANCES - 1])
        lines.append(wording.NOW_CHECK.format(phrases=quoted))
    return " ".join(lines)


def _phrase(essay: Reading, note: Note) -> str:
    """The note's words and a few on each side, so that the student can find the place."""
    start, end = next((s for s in essay.sentences if s[0] <= note.start < s[1]), (0, len(essay.text)))
    words = list(WORD.finditer(essay.text, start, max(end, note.end)))
    before = sum(word.end() <= note.start for word in words)
    through = sum(word.start() < note.end for word in words)
    first, stop = max(0, before - WORDS_AROUND), through + WORDS_AROUND
    # A word from beyond a comma belongs to another thought, and only confuses.
    first = max([first, *(at + 1 for at in range(first, before) if words[at][0][-1] in PAUSES)])
    stop = next((at + 1 for at in range(through, min(stop, len(words))) if words[at][0][-1] in PAUSES), stop)
    if through and words[through - 1][0][-1] in PAUSES and through - first > 1:
        stop = through
    return " ".join(word[0] for word in words[first:stop]).strip(PAUSES + ' "“”')
