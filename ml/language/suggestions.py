"""Guess which word a misspelling was meant to be."""

import re
from collections.abc import Container

from rapidfuzz.distance import OSA

from ml.language.dictionary import Dictionary

# Scores are on the Zipf scale: one point makes a word ten times likelier.
TERM_ZIPF = 4.5  # a word of the task or passage is at least this likely, however rare elsewhere
EDIT_COST = 2.5
SPLIT_COST = 1.0
SOUNDS_ALIKE = 1.5
SAME_LETTERS = 1.0
LETTERS_LEFT_OUT = 0.8
ON_TOPIC = 1.0
OTHER_INITIAL = -1.0
ADDED_APOSTROPHE = -1.5
SURE_LEAD = 1.0
SURE_SCORE = 1.5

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
JOINED = {"a", "all", "at", "can", "each", "even", "every", "if", "in", "more", "no", "of", "so", "the", "to", "you"}


def suggest(word: str, dictionary: Dictionary, on_topic: Container[str], term: str | None) -> str | None:
    """The likeliest word, when it is well ahead of every other.

    `on_topic` holds the words of the essay, task and passage; `term` is the nearest one in the task or passage.
    """
    for ending, regular in (("ys", "ies"), ("yed", "ied"), ("yer", "ier"), ("yest", "iest")):
        if word.endswith(ending) and (inflected := word.removesuffix(ending) + regular) in dictionary:
            return inflected
    # The fix for "shoulnt" must not be "should".
    if word.endswith("nt") and len(word) > 5:
        for negative in ("couldn't", "doesn't", "shouldn't", "wouldn't"):
            if OSA.distance(word, negative.replace("'", "")) == 1 and word[0] == negative[0]:
                return negative
    sound, letters = _sound(word), sorted(word)
    likelihood = {near: dictionary.zipf(near) for near in dictionary.near(word, 1 if len(word) < 5 else 2)}
    if term:
        likelihood[term] = max(dictionary.zipf(term), TERM_ZIPF)
    rough = {near: zipf - EDIT_COST * OSA.distance(word, near) for near, zipf in likelihood.items()}
    scores = {
        near: rough[near]
        + SOUNDS_ALIKE * (_sound(near) == sound)
        + SAME_LETTERS * (sorted(near) == letters)
        + LETTERS_LEFT_OUT * (OSA.distance(word, near) == len(near) - len(word))
        + ON_TOPIC * (near in on_topic)
        + OTHER_INITIAL * (near[0] != word[0])
        + ADDED_APOSTROPHE * ("'" in near and "'" not in word)
        for near in sorted(rough, key=lambda near: (-rough[near], near))[:12]
    }
    for cut in range(1, len(word) - 1):
        left, right = word[:cut], word[cut:]
        rarer = min(dictionary.zipf(left), dictionary.zipf(right))
        if (
            JOINED & {left, right}
            and (cut > 1 or left == "a")
            and left in dictionary
            and right in dictionary
            and rarer > 4.5
        ):
            scores[f"{left} {right}"] = rarer - EDIT_COST - SPLIT_COST
    best, second, *_ = *sorted(scores.values(), reverse=True), 0.0, 0.0
    if best < SURE_SCORE or best - second < SURE_LEAD:
        return None
    return max(scores, key=scores.__getitem__)


def _sound(word: str) -> str:
    for letters, sound in SOUNDS:
        word = letters.sub(sound, word)
    return word.rstrip("a")
