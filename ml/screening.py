"""Declines texts that no honest mark fits, and flags those that need a closer look."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from ml.analysis import Flag
from ml.context import Context
from ml.encoders.tokens import bare_words, shared_with, word_offsets
from ml.encoders.word_vectors import shipped_vectors
from ml.flags.copying import mostly_copied
from ml.flags.foreign import Foreign
from ml.flags.nonsense import nonsense
from ml.flags.padding import padded
from ml.flags.relevance import off_topic
from ml.flags.subject import read_subject
from ml.flags.topics import TopicReader
from ml.hat.measures import repeated_share
from ml.language.notes import Proofreader

LEAST_ENGLISH = 0.4
VERY_SHORT_WORDS = {"argument": 60, "explanation": 60, "narrative": 60, "source-response": 20, "summary": 15}
RUN = 6  # this many words in a row are seldom the same by chance
MOST_REPEATED = 0.25


def reason_to_decline(text: str, is_word: Callable[[str], bool]) -> str | None:
    words = re.findall(r"[^\W\d_]+", text.lower())
    if not words:
        return "There are no words to judge."
    # Weighed by length, since many short words of other languages are English words too.
    if sum(len(word) for word in words if is_word(word)) < LEAST_ENGLISH * sum(map(len, words)):
        return "Most of the text is not in English words, and the models can judge only English."
    return None


def copied_stretches(text: str, context: Context) -> list[tuple[int, int]]:
    words, offsets = bare_words(text), word_offsets(text)
    shared = shared_with(words, context.task, RUN) | shared_with(words, context.passage, RUN)
    edges = np.flatnonzero(np.diff(shared, prepend=False, append=False)).reshape(-1, 2)
    return [(int(offsets[first, 0]), int(offsets[stop - 1, 1])) for first, stop in edges]


def copied_share(text: str, copied: list[tuple[int, int]]) -> float:
    return sum(end - start for start, end in copied) / len(text)


class Screener:
    """A flag depends only on the essay, the task and the passage."""

    def __init__(self, proofreader: Proofreader) -> None:
        rarity = lru_cache(maxsize=16_384)(proofreader.rarity)
        self._reader = TopicReader(shipped_vectors(), rarity)
        self._subject = lru_cache(maxsize=16)(partial(read_subject, self._reader))
        self._dictionary, self._foreign = proofreader.dictionary, Foreign(proofreader.is_word, rarity)

    def flags(self, text: str, context: Context, copied: list[tuple[int, int]]) -> list[Flag]:
        words, flags = bare_words(text), []
        if len(words) < VERY_SHORT_WORDS[context.kind]:
            flags.append(Flag("very-short", f"It has only {len(words)} word{'s' * (len(words) > 1)}."))
        if (share := repeated_share(words, RUN)) > MOST_REPEATED:
            flags.append(Flag("repeated", f"About {share:.0%} of it repeats earlier wording."))
        return flags + [flag for flag in (mostly_copied(text, context, copied), self._sense(text, context)) if flag]

    def _sense(self, text: str, context: Context) -> Flag | None:
        """Only the first that applies, since each fault would also look like those after it."""
        subject = self._subject(context)
        essay = self._reader.read(text, subject.words if subject else ())
        return (
            self._foreign.flag(text, context)
            or nonsense(essay, context, self._dictionary)
            or off_topic(essay, subject, context)
            or padded(essay, subject, context)
        )
