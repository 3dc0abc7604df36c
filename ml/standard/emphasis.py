"""What this teacher weighs, and which words of this topic go with their marks."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from ml.standard.profile import MEASURE_GROUPS, TRAIT_GROUPS, Profile

TOPIC = "Topic words"
# On a rubric of someone else's, plain measures carry over better than the hat alone does.
HAT_SHARE, ON_OTHER_RUBRICS = 0.35, {"breadth": 0.35, "content": 0.125, "organization": 0.08}
TRAIT_SHARE = 0.35  # markers of one trait are swayed by the whole essay, more than by that trait's own score
# The prior variances of a ridge regression, in points out of six.
PART_VARIANCE, MEASURE_VARIANCE, WORD_VARIANCE, NOISE_VARIANCE = 0.2, 0.005, 0.003, 0.3
TRUSTED = 0.8  # the share of the starting merit that a regression would keep


@dataclass(frozen=True)
class Emphasis:
    """Gives an essay its merit. No weight is below zero, so a fault never helps."""

    weights: dict[str, float]
    words: dict[str, float] = field(default_factory=dict)

    @classmethod
    def usual(cls, example: Profile, trait: str, is_six_point: bool) -> Self:
        """Before the teacher's marks have shown anything."""
        weights = dict.fromkeys(example.terms, 0.0) | dict.fromkeys(example.parts, 1.0)
        if not is_six_point and example.family != "summary":
            weights |= dict.fromkeys(example.parts, HAT_SHARE) | ON_OTHER_RUBRICS
        if trait in TRAIT_GROUPS:
            weights = {name: weight * (1 - TRAIT_SHARE) for name, weight in weights.items()}
            weights[trait] += TRAIT_SHARE
        return cls(weights)

    @cached_property
    def groups(self) -> list[tuple[str, str, float]]:
        return [(MEASURE_GROUPS.get(name, name), name, weight) for name, weight in self.weights.items() if weight]

    def parts(self, essay: Profile) -> dict[str, float]:
        parts: dict[str, float] = {}
        for group, name, weight in self.groups:
            parts[group] = parts.get(group, 0) + weight * essay.terms.get(name, 0)
        if self.words:
            parts[TOPIC] = sum(self.words[word] for word in sorted(self.words.keys() & essay.words))
        return parts

    def merits(self, essays: list[Profile]) -> np.ndarray:
        return np.array([sum(self.parts(essay).values()) for essay in essays])

    def learn(
        self, essays: list[Profile], wanted: np.ndarray, says: np.ndarray, on_topic: np.ndarray
    ) -> tuple["Emphasis", np.ndarray]:
        """Moves towards the `wanted` merits, whose mean is 0. Also gives each essay's merit without its own mark."""
        names, start = list(self.weights), TRUSTED * np.array(list(self.weights.values()))
        topical = [essay.words if own else frozenset() for essay, own in zip(essays, on_topic, strict=True)]
        words = sorted(word for word, count in Counter(w for own in topical for w in own).items() if count > 1)
        columns, used = {word: i for i, word in enumerate(words)}, np.zeros((len(essays), len(words)))
        for row, own in zip(used, topical, strict=True):
            row[[columns[word] for word in own if word in columns]] = 1
        if words:
            used[~on_topic] = used[on_topic].mean(0)  # so that an essay on another topic says nothing of these words
        values = np.hstack([[[essay.terms.get(name, 0) for name in names] for essay in essays], used])
        values -= np.average(values, 0, says)
        variances = [MEASURE_VARIANCE if name in MEASURE_GROUPS else PART_VARIANCE for name in names]
        spread = values * np.array(variances + [WORD_VARIANCE] * len(words))

        # Solved over essays, which are far fewer than words. The added 1 leaves the level free.
        inverse = np.linalg.inv(spread @ values.T + 1 + np.diag(NOISE_VARIANCE / says))
        shares = inverse @ (wanted - values[:, : len(names)] @ start)
        moves = shares @ spread
        weights = ((start + moves[: len(names)]) / TRUSTED).clip(0).tolist()
        by_word = dict(zip(words, (moves[len(names) :] / TRUSTED).tolist(), strict=True))
        learned = Emphasis(dict(zip(names, weights, strict=True)), by_word)
        return learned, (wanted - shares / inverse.diagonal()) / TRUSTED
