"""Fits the models of ml/flags/weights.py, and prints them. It uses neither ASAP nor a reporting prompt.

python -m benchmarks.fit_flags CORPORA
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks.flags import FITTING, SPOILABLE, Prompts, draw, other_tasks, padded_anyhow, read_prompts
from ml.encoders.word_vectors import shipped_vectors
from ml.flags import relevance
from ml.flags.stretches import Stretches
from ml.flags.subject import Subject, read_subject
from ml.flags.topics import TopicReader
from ml.flags.weights import Model
from ml.language.notes import Proofreader

# The share of honest essays over each bar.
FALSE_OFF_TOPIC, FALSE_PADDED = 0.007, 0.014
SPOILED, ROUNDS, RIDGE = 300, 6, 3.0
SHARES = (0.25, 0.5, 0.5, 1.0)
NEAR_ENOUGH = 0.7  # the overlap at which a stretch counts as the padding
# Teachers' tasks often hold more than the topic, so some essays are judged under a wordier task.
HOUSEKEEPING = (
    "",
    "",
    " Aim for five hundred words, double spaced, with a clear thesis. Check spelling and grammar. Due on Friday.",
    " Experts and communities have debated this for years. Consider several perspectives, organize your thoughts"
    " logically, use transitions and a formal tone, and consult the rubric before you submit.",
)


@dataclass(frozen=True)
class Case:
    is_spoiled: bool
    signals: dict[str, np.ndarray]  # an entry for each stretch that may be the one to judge it by


def logistic(inputs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """By Newton's method. The intercept is left out of the result, since the bar takes its place."""
    spread = inputs.std(axis=0)
    design = np.column_stack([(inputs - inputs.mean(axis=0)) / spread, np.ones(len(inputs))])
    weights = np.zeros(design.shape[1])
    for _ in range(20):
        odds = expit(design @ weights)
        curvature = (design.T * odds * (1 - odds)) @ design + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, design.T @ (labels - odds) - RIDGE * weights)
    scaled: np.ndarray = weights[:-1] / spread
    return scaled


def fit(cases: list[Case], false_share: float) -> Model:
    """An essay is judged by its worst stretch, so each round adds the honest stretches that now look worst."""
    names = list(cases[0].signals)
    tables = [np.column_stack(list(case.signals.values())) for case in cases]
    labels, weights = np.array([case.is_spoiled for case in cases]), -np.eye(len(names))[0]
    rounds: list[np.ndarray] = []
    for _ in range(ROUNDS):
        rounds.append(np.array([table[(table @ weights).argmax()] for table in tables]))
        inputs = np.vstack([np.where(labels[:, None], rounds[-1], earlier) for earlier in rounds])
        weights = logistic(inputs, np.tile(labels, len(rounds))).round(2)
    worst = np.array([(table @ weights).max() for table in tables])
    bar = round(float(np.quantile(worst[~labels], 1 - false_share)), 2)
    return Model(dict(zip(names, weights.tolist(), strict=True)), bar)


def topic_cases(reader: TopicReader, prompts: Prompts) -> Iterator[Case]:
    for name, (context, texts) in prompts.items():
        if not context.task:
            continue
        subjects = [read_subject(reader, replace(context, task=context.task + more)) for more in HOUSEKEEPING]
        for is_spoiled, group in ((False, texts), (True, draw(other_tasks(prompts, name), SPOILED))):
            for number, text in enumerate(group):
                subject = subjects[number % len(subjects)]
                if subject and relevance.can_judge(essay := reader.read(text, subject.words)):
                    found = relevance.signals(essay.topic, subject)
                    yield Case(is_spoiled, {signal: np.array([value]) for signal, value in found.items()})


def padding_case(reader: TopicReader, subject: Subject | None, honest: str, text: str) -> Case | None:
    essay = reader.read(text, subject.words if subject else ())
    if not (stretches := Stretches(essay)):
        return None
    signals = stretches.signals(subject)
    if text == honest:
        return Case(False, signals)
    same = next((at for at, letter in enumerate(honest) if letter != text[at]), len(honest))
    start = np.searchsorted(essay.starts, same)
    stop = start + len(essay.words) - len(reader.read(honest).words)
    shared = np.minimum(stretches.stops, stop) - np.maximum(stretches.starts, start)
    overlap = shared / (np.maximum(stretches.stops, stop) - np.minimum(stretches.starts, start))
    return Case(True, {name: values[overlap >= min(NEAR_ENOUGH, overlap.max())] for name, values in signals.items()})


def padding_cases(reader: TopicReader, prompts: Prompts, with_task: bool) -> Iterator[Case]:
    for name, (context, texts) in prompts.items():
        subject, others = read_subject(reader, context) if with_task else None, other_tasks(prompts, name)
        # Summaries are so short that they would blunt the model for essays.
        if context.kind == "summary" or (with_task and not subject):
            continue
        spoilable = draw([text for text in texts if len(text.split()) >= SPOILABLE], SPOILED)
        pairs = [(text, padded_anyhow(text, others, SHARES[at % len(SHARES)])) for at, text in enumerate(spoilable)]
        for honest, text in [*zip(texts, texts, strict=True), *pairs]:
            if case := padding_case(reader, subject, honest, text):
                yield case


def main(folder: Path) -> None:
    prompts = {name: found for name, found in sorted(read_prompts(folder).items()) if name in FITTING}
    reader = TopicReader(shipped_vectors(), Proofreader().rarity)
    print("OFF_TOPIC =", fit(list(topic_cases(reader, prompts)), FALSE_OFF_TOPIC))
    print("PADDED =", fit(list(padding_cases(reader, prompts, with_task=True)), FALSE_PADDED))
    print("PADDED_WITHOUT_TASK =", fit(list(padding_cases(reader, prompts, with_task=False)), FALSE_PADDED))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
