"""Guess which word a misspelling was meant to be."""

import re
from collections.abc import Container

from rapidfuzz.distance import OSA

from ml.language.dictionary import Dictionary

# Scores are on the Zipf scale: one point makes a word ten times likelier.
EDIT_COST = 2.5
SOUNDS_ALIKE = 1.5
SAME_LETTERS = 1.0
LETTERS_LEFT_OUT = 0.8
ON_TOPIC = 1.0
SURE_LEAD = 1.0
SURE_SCORE = 1.0

SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in [
        ("ph", "f"),
        ("c(?=[eiy])|z", "s"),
        ("c(?!h)|q", "k"),
        (r"(.)\1+", r"\1"),
        ("[aeiouy]+", "a"),
    ]
]
# Words that students often join to their neighbour. Other splits ("home work") are too often accidents.
JOINED = frozenset(re.findall(r"\w+", "a all at each even every high in more no of so the to you can thank their"))


def suggest(word: str, dictionary: Dictionary, on_topic: Container[str]) -> str | None:
    """The likeliest word, when it is well ahead of every other. `on_topic` holds the essay's and the task's words."""
    sound, letters = _sound(word), sorted(word)
    nearby = dictionary.near(word, 1 if len(word) < 5 else 2)
    rough = {near: dictionary.zipf(near) - EDIT_COST * OSA.distance(word, near) for near in nearby}
    scores = {
        near: rough[near]
        + SOUNDS_ALIKE * (_sound(near) == sound)
        + SAME_LETTERS * (sorted(near) == letters)
        + LETTERS_LEFT_OUT * (OSA.distance(word, near) == len(near) - len(word))
        + ON_TOPIC * (near in on_topic)
        for near in sorted(rough, key=lambda near: (-rough[near], near))[:12]
    }
    for cut in range(2, len(word) - 1):
        left, right = word[:cut], word[cut:]
        rarer = min(dictionary.zipf(left), dictionary.zipf(right))
        if JOINED & {left, right} and left in dictionary and right in dictionary and rarer > 4.5:
            scores[f"{left} {right}"] = rarer - EDIT_COST - 1
    best, second, *_ = *sorted(scores.values(), reverse=True), 0.0, 0.0
    if best < SURE_SCORE or best - second < SURE_LEAD:
        return None
    return max(scores, key=scores.__getitem__)


def _sound(word: str) -> str:
    for letters, sound in SOUNDS:
        word = letters.sub(sound, word)
    return word.rstrip("a")
