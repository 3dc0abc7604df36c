"""Whether an essay as a whole is about its task."""

from math import sqrt

import numpy as np

from ml.analysis import Flag
from ml.context import Context
from ml.flags.subject import Subject
from ml.flags.topics import Topic, Wording
from ml.flags.weights import OFF_TOPIC

LEAST_WORDS, LEAST_TOPIC_WORDS = 40, 8
# In log odds. An answer can interpret a text and name little from it.
RESPONSE_ALLOWANCE = 1.5


def can_judge(essay: Wording) -> bool:
    return len(essay.words) >= LEAST_WORDS and essay.topic.size >= LEAST_TOPIC_WORDS


def signals(own: Topic, subject: Subject) -> dict[str, float]:
    task, size = subject.task, own.size
    return {
        "meaning": float(own.direction @ subject.direction),
        "same_words": sum(sqrt(uses / size * subject.shares.get(stem, 0)) for stem, uses in own.uses.items()),
        "given_words": float(np.average(subject.beyond_chance(own), weights=own.weights)),
        "task_covered": float(np.average((own.vectors @ task.vectors.T).max(axis=0), weights=task.masses)),
        "shortness": size**-0.5,
        "breadth": subject.breadth,
    }


def off_topic(essay: Wording, subject: Subject | None, context: Context) -> Flag | None:
    if not subject or not can_judge(essay):
        return None
    own, task = essay.topic, subject.task
    if OFF_TOPIC.excess(signals(own, subject)) <= RESPONSE_ALLOWANCE * (context.kind == "source-response"):
        return None
    evidence = "It seems to be about something else."
    if mains := own.heaviest(own.masses * [stem not in subject.shares for stem in own.stems]):
        source = "task or passage" if context.passage.strip() else "task"
        evidence += f" Its main words, such as {mains}, are not in the {source}."
    # The essay's words with capitals were set aside, but it did use them.
    written = essay.text.lower()
    if unused := task.heaviest(task.masses * [stem not in written for stem in task.stems]):
        evidence += f" It never uses these words of the task: {unused}."
    return Flag("off-topic", evidence)
