"""Whether an essay is about its task. It is flagged only when its meaning and its words both say that it is not."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ml.analysis import Flag
from ml.context import Context
from ml.encoders.word_vectors import WordVectors

LEAST_WORDS, LEAST_TASK_WORDS, LEAST_PASSAGE_WORDS = 40, 5, 30  # the last two count different topic words
NEAR = 0.26  # the cosine between an essay and its task, from which it is on topic
ENOUGH_OF_TASK = 0.25  # the share of the task's topic words that the essay uses
ENOUGH_OF_ESSAY = 0.35  # the share of the essay's topic words that come from the task or passage
EVERYDAY, TOO_COMMON = 4.0, 5.7  # Zipf frequencies
WEIGHTLESS, HEAVIEST = 6.2, 2.5  # a word weighs the amount by which its Zipf frequency is under the first

WORD = re.compile(r"(?<![@\w])[a-z]{3,}\b")
ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
# These say how to write, not what about.
INSTRUCTIONS = frozenset(
    """agree answer argue argument argumentative article author body cite claim claims conclusion convince convincing
    describe detail details disagree essay evidence example examples excerpt explain ideas include information
    introduction letter opinion paragraph passage position question read reason reasons relevant response sentences
    specific story summarize support supporting supports sure text texts write writing""".split()
)
# The student picks the subject, so the task's words say little about the essay's.
OPEN_TASK = re.compile(
    r"\b(?:your (?:own )?(?:choice|choosing|topic|favou?rite)|(?:any|a|an|one) (?:\w+ )?(?:topic|issue|subject)"
    r"|(?:choose|pick|select|identify|research|think (?:of|about)|write about|describe) (?:an?|one|any|two|some\w*)"
    r"|a time (?:when|that|you)|you (?:have )?(?:chose|chosen|admire))\b",
    re.IGNORECASE,
)

Weights = dict[str, float]


@dataclass(frozen=True, eq=False)
class Subject:
    task: Weights
    words: frozenset[str]  # of the task and passage
    stems: frozenset[str]
    direction: np.ndarray


def stem(word: str) -> str:
    return ENDING.sub("", word)[:5]


class Relevance:
    def __init__(self, vectors: WordVectors, rarity: Callable[[str], float]) -> None:
        self._vectors, self._rarity = vectors, rarity
        usual = {word: 10**zipf for word in vectors.vocabulary() if EVERYDAY < (zipf := rarity(word)) < TOO_COMMON}
        self._any_english = _unit(vectors.total({word: uses for word, uses in usual.items() if WORD.fullmatch(word)}))
        self._subject = lru_cache(maxsize=16)(self._read_subject)

    def flag(self, text: str, context: Context) -> Flag | None:
        if len(text.split()) < LEAST_WORDS or not (subject := self._subject(context)):
            return None
        # A word in no dictionary is a name or a slip, and means something only if the task or passage has it.
        own = {
            word: weight for word, weight in self._weigh(text).items() if self._rarity(word) or word in subject.words
        }
        if not own or self._direction(own) @ subject.direction >= NEAR:
            return None
        stems = set(map(stem, own))
        if _share(subject.task, stems) >= ENOUGH_OF_TASK or _share(own, subject.stems) >= ENOUGH_OF_ESSAY:
            return None
        mains = _heaviest({word: weight for word, weight in own.items() if stem(word) not in subject.stems})
        source = "task or passage" if context.passage.strip() else "task"
        evidence = f"It seems to be about something else. Its main words, such as {mains}, are not in the {source}."
        if unused := {word: weight for word, weight in subject.task.items() if stem(word) not in stems}:
            evidence += f" It never uses these words of the task: {_heaviest(unused)}."
        return Flag("off-topic", evidence)

    def _read_subject(self, context: Context) -> Subject | None:
        """None when a sound essay might share nothing with the task."""
        if context.kind == "narrative" or not context.task.strip() or OPEN_TASK.search(context.task):
            return None
        task, given = self._weigh(context.task), self._weigh(f"{context.task}\n{context.passage}")
        # A summary or a response is about its passage, which we may not have been given.
        enough_task = len(task) >= LEAST_TASK_WORDS and context.kind not in ("summary", "source-response")
        if not enough_task and len(given) - len(task) < LEAST_PASSAGE_WORDS:
            return None
        # The task counts as much as the far longer passage.
        direction = _unit(self._direction(task or given) + self._direction(given))
        return Subject(task, frozenset(given), frozenset(map(stem, given)), direction)

    def _weigh(self, text: str) -> Weights:
        """Topic words, the heavier for being rare in English and frequent here."""
        return {
            word: count * min(WEIGHTLESS - zipf, HEAVIEST)
            for word, count in Counter(WORD.findall(text.lower())).items()
            if word not in INSTRUCTIONS and (zipf := self._rarity(word)) < TOO_COMMON
        }

    def _direction(self, weights: Weights) -> np.ndarray:
        """Without the part that all English shares, which would make any two long texts look alike."""
        total = self._vectors.total(weights)
        return _unit(total - (total @ self._any_english) * self._any_english)


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / float(np.linalg.norm(vector))


def _share(weights: Weights, stems: set[str] | frozenset[str]) -> float:
    return sum(weight for word, weight in weights.items() if stem(word) in stems) / (sum(weights.values()) or 1)


def _heaviest(weights: Weights) -> str:
    by_stem: dict[str, str] = {}
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        by_stem.setdefault(stem(word), word)
    return ", ".join(f"“{word}”" for word in list(by_stem.values())[:3])
