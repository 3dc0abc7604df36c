"""The little of an analysis that a standard needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ml.analysis import Analysis
from ml.hat.features import raw_traits
from ml.standard.topic import words_of

HEAD_UNIT = 2.0  # about how many points out of six one unit of a scorer's head is worth

# The group that each trait, and each other measure, is explained under. The hat's parts are groups already.
TRAIT_GROUPS = {
    "ideas": "Ideas",
    "organization": "Organization",
    "cohesion": "Flow",
    "vocabulary": "Word choice",
    "sentences": "Sentences",
    "conventions": "Spelling and grammar",
}
MEASURE_GROUPS = TRAIT_GROUPS | {"breadth": "Development", "content": "Ideas"}


@dataclass(frozen=True, eq=False)
class Profile:
    text: str
    base: float
    parts: dict[str, float]  # the hat's, which add up with the base to the quality
    traits: dict[str, float]  # as shown, from 1 to 6
    error: float
    features: dict[str, float]
    family: str

    @classmethod
    def of(cls, text: str, analysis: Analysis, family: str) -> Self:
        return cls(text, analysis.base, analysis.parts, analysis.traits, analysis.error, analysis.features, family)

    @cached_property
    def terms(self) -> dict[str, float]:
        """All that a standard can weigh, each in about points out of six. More is always better.

        Traits are taken before they are clipped to 1 to 6, which would lose the order of short answers.
        """
        measures = raw_traits(self.features, self.family)
        measures |= {"breadth": self.features["log_distinct_words"], "content": self.features["content"]}
        return self.parts | {name: HEAD_UNIT * value for name, value in measures.items()}

    @cached_property
    def words(self) -> np.ndarray:
        return words_of(self.text)
