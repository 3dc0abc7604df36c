"""What a task and its passage ask an essay to be about."""

import re
from dataclasses import dataclass
from math import log

import numpy as np

from ml.context import Context
from ml.flags.topics import Topic, TopicReader, unit

LEAST_TASK_WORDS, LEAST_PASSAGE_WORDS = 5, 30  # different topic words
BROADEST = 400  # different topic words; few longer passages were there to learn from
# A topic word turns up this many times oftener than its frequency says: through its other forms, and because only
# topic words are counted.
CHANCES = 5

# In a task these say how to write, though an essay may be about some of them.
INSTRUCTIONS = frozenset(
    """address addresses appropriate argued arguing arguments based carefully complete concludes counterclaims create
    edit essays following form imagine manage multiparagraph multiple overly passages persuade persuasive plan point
    provided relying revise source sources space state view views""".split()
)
# The student picks the subject, so the task's words say little about the essay's.
OPEN_TASK = re.compile(
    r"\b(?:your (?:own )?(?:choice|choosing|topic|favou?rite)|(?:any|a|an|one) (?:\w+ )?(?:topic|issue|subject)"
    r"|(?:choose|pick|select|identify|research|think (?:of|about)|write about|describe) (?:an?|one|any|two|some\w*)"
    r"(?! (?:side|position|stance|option|of (?:these|the two))\b)"
    r"|a time (?:when|that|you)|you (?:have )?(?:chose|chosen|admire))\b",
    re.IGNORECASE,
)
QUOTATION = re.compile(r'["“][^"“”]*["”]')


@dataclass(frozen=True, eq=False)
class Subject:
    task: Topic
    words: frozenset[str]  # of the task and passage
    size: int  # uses of those words
    shares: dict[str, float]  # of each stem
    direction: np.ndarray

    @property
    def breadth(self) -> float:
        return log(min(len(self.words), BROADEST))

    def beyond_chance(self, topic: Topic) -> np.ndarray:
        """For each word: 1 if the task or passage has it, less the chance that any text of their length would."""
        by_chance = 1 - np.exp(-self.size * CHANCES * 10 ** (topic.zipfs - 9))
        beyond: np.ndarray = np.array([stem in self.shares for stem in topic.stems]) - by_chance
        return beyond


def read_subject(reader: TopicReader, context: Context) -> Subject | None:
    """None when a sound essay might share nothing with the task."""
    if context.kind == "narrative" or not context.task.strip() or OPEN_TASK.search(QUOTATION.sub("", context.task)):
        return None
    asked = [word for word in reader.topic_words(context.task) if word not in INSTRUCTIONS]
    task, given = reader.topic(asked), reader.topic(asked + reader.topic_words(context.passage))
    # A summary or a response is about its passage, which we may not have been given.
    enough_task = len(task.words) >= LEAST_TASK_WORDS and not context.needs_passage
    if not enough_task and len(given.words) - len(task.words) < LEAST_PASSAGE_WORDS:
        return None
    task = task if asked else given
    # The task counts as much as the far longer passage.
    shares = {stem: (uses / given.size + task.uses[stem] / task.size) / 2 for stem, uses in given.uses.items()}
    return Subject(task, frozenset(given.words), given.size, shares, unit(task.direction + given.direction))
