"""A made-up school whose teachers mark mostly for spelling, each with a scale and a strictness of their own."""

import random
import re
from functools import cache

from tests.essays import ESSAYS

HEADER = ("assignment", "teacher", "text", "mark")
SCALES = [(70, 25), (1, 5), (0, 20), (40, 30)]  # the lowest mark that each teacher gives, and how far above it they go


def misspell(text, share, chance):
    """Swaps two letters in that share of the longer words."""

    def slip(word):
        letters = word[0]
        return letters[:2] + letters[3] + letters[2] + letters[4:] if chance.random() < share else letters

    return re.sub(r"\b[a-z]{5,}\b", slip, text)


@cache
def careful_school(assignments=8, size=20):
    """Rows under HEADER. The mark follows the slips that were put in, which no model had a part in."""
    chance, rows = random.Random(0), []
    sentences = [one for text in ESSAYS for one in re.findall(r"[A-Z][^.?!\n]{40,160}\.", text)]
    for assignment in range(assignments):
        lowest, spread = SCALES[assignment % len(SCALES)]
        for _ in range(size):
            slips, length = chance.random(), chance.randint(4, 8)
            text = misspell(" ".join(chance.sample(sentences, length)), slips * 0.3, chance)
            merit = 0.9 * (1 - slips) + 0.1 * (length - 4) / 4
            rows.append((f"Essay {assignment}", f"T{assignment % 4}", text, round(lowest + spread * merit, 1)))
    return tuple(rows)
