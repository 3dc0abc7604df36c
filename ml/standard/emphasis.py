"""What this teacher weighs, and which words of this topic go with their marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ml.standard.profile import MEASURE_GROUPS, TRAIT_GROUPS, Profile
from ml.standard.topic import Topic, shared_words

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
    topic: Topic | None = None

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
    def grouping(self) -> tuple[list[str], np.ndarray]:
        """The groups that a merit is explained under, and [terms, groups] of the weights."""
        homes = [MEASURE_GROUPS.get(name, name) for name in self.weights]
        groups = list(dict.fromkeys(homes))
        weights = np.array(list(self.weights.values()))[:, None] * (np.array(homes)[:, None] == groups)
        return groups + [TOPIC] * bool(self.topic), weights

    def terms(self, essays: Sequence[Profile]) -> np.ndarray:
        rows = [[essay.terms.get(name, 0) for name in self.weights] for essay in essays]
        return np.array(rows).reshape(len(essays), len(self.weights))

    def parts(self, essays: Sequence[Profile]) -> np.ndarray:
        """[essays, groups]. A row adds up to that essay's merit."""
        # Not a matrix product, whose rounding would depend on how many classmates are in it.
        parts: np.ndarray = (self.terms(essays)[:, :, None] * self.grouping[1]).sum(1)
        return np.column_stack([parts, [self.topic(essay.words) for essay in essays]]) if self.topic else parts

    def learn(
        self, essays: list[Profile], wanted: np.ndarray, says: np.ndarray, on_topic: np.ndarray
    ) -> tuple[Emphasis, np.ndarray]:
        """Moves towards the `wanted` merits, whose mean is 0. Also gives each essay's merit without its own mark."""
        names, start = list(self.weights), TRUSTED * np.array(list(self.weights.values()))
        values = self.terms(essays)
        values -= np.average(values, 0, says)
        spread = values * [MEASURE_VARIANCE if name in MEASURE_GROUPS else PART_VARIANCE for name in names]
        words, used = shared_words([one.words[: None if own else 0] for one, own in zip(essays, on_topic, strict=True)])
        if len(words):
            used[on_topic] -= used[on_topic].mean(0)  # an essay on another topic stays at 0, and says nothing of them

        # Solved over essays, which are far fewer than words. The added 1 leaves the level free.
        likeness = spread @ values.T + WORD_VARIANCE * (used @ used.T) + 1
        inverse = np.linalg.inv(likeness + np.diag(NOISE_VARIANCE / says))
        shares = inverse @ (wanted - values @ start)
        weights = ((start + shares @ spread) / TRUSTED).clip(0).tolist()
        topic = Topic(words, WORD_VARIANCE / TRUSTED * shares @ used) if len(words) else None
        learned = Emphasis(dict(zip(names, weights, strict=True)), topic)
        return learned, (wanted - shares / inverse.diagonal()) / TRUSTED
