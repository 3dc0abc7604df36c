"""Two signs of text that means nothing: words in no order, and rare words that have nothing to do with the topic."""

import re
from functools import lru_cache
from math import log10
from statistics import fmean

import numpy as np

from ml.analysis import Flag
from ml.context import Context
from ml.flags.topics import Wording, quoted, unit
from ml.language.dictionary import Dictionary
from ml.language.pairs import ALL_USES
from ml.punctuation import straighten

# Only pairs of words this common (Zipf) are judged, since the list would have them if people wrote them.
COMMON = 5.0
UNLISTED_USES = 3e6  # half the uses of the list's rarest pair
LEAST_PAIRS = 15
# The mean base-10 logarithm of how much more often the pairs occur than by chance.
LEAST_ORDER = 0.1
RARE, FAMILIAR, LONG = 3.6, 4.0, 6  # Zipf; Zipf; letters
RELATED = 0.1  # the cosine with the essay's familiar words from which a rare one is a term of its topic
LEAST_RARE_WORDS, MOST_RARE = 5, 0.02
MOST_RARE_UNSEEN = 0.06  # for an answer that may be quoting a passage which we were not given
STEADYING = 100  # words added to the length, since a short text's share swings widely

PAIR = re.compile(r"(?<![\w'@])([a-z]{2,}) (?=([a-z]{2,})(?![\w']))")
WORD = re.compile(r"[a-z]+")


def nonsense(essay: Wording, context: Context, dictionary: Dictionary) -> Flag | None:
    evidence = _disorder(essay.text, dictionary) or _rare_words(essay, context)
    return Flag("nonsense", evidence) if evidence else None


def _disorder(text: str, dictionary: Dictionary) -> str | None:
    scored = []
    # Words with capitals are left out, because some names are common words.
    for first, second in PAIR.findall(" ".join(straighten(text.lower() if text.isupper() else text).split())):
        one, other = dictionary.zipf(first), dictionary.zipf(second)
        if min(one, other) >= COMMON and first in dictionary and second in dictionary:
            uses, by_chance = dictionary.pairs.uses(first, second) or UNLISTED_USES, (one - 9) + (other - 9)
            scored.append((log10(uses / ALL_USES) - by_chance, f"{first} {second}"))
    if len(scored) < LEAST_PAIRS or fmean(score for score, _ in scored) >= LEAST_ORDER:
        return None
    oddest = quoted(pair for _, pair in sorted(set(scored))[:3])
    return f"Its words seem to be in no order, with pairs such as {oddest}."


def _rare_words(essay: Wording, context: Context) -> str | None:
    topic, given = essay.topic, _beginnings(context)
    direction = unit((topic.masses * (topic.zipfs >= FAMILIAR)) @ topic.vectors)
    stray = np.flatnonzero((topic.zipfs < RARE) & (topic.vectors @ direction < RELATED))
    words = (topic.words[index] for index in sorted(stray, key=topic.zipfs.__getitem__))
    rare = [word for word in words if len(word) >= LONG and word[:LONG] not in given]
    most = MOST_RARE_UNSEEN if context.needs_passage and not context.passage.strip() else MOST_RARE
    if len(rare) < LEAST_RARE_WORDS or len(rare) <= most * (len(essay.words) + STEADYING):
        return None
    return (
        f"It has {len(rare)} rare words that seem unrelated to its topic, such as {quoted(rare[:3])}. "
        "Check that its sentences mean something."
    )


@lru_cache(maxsize=16)
def _beginnings(context: Context) -> frozenset[str]:
    """The terms of the task or passage are rare for an honest reason."""
    return frozenset(word[:LONG] for word in WORD.findall(f"{context.task}\n{context.passage}".lower()))
