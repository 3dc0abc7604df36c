from collections.abc import Mapping
from functools import cached_property

from django.db import models

from ml.analysis import TRAITS
from ml.scale import Scale, tidy
from ml.standard.standard import OVERALL
from scoring.models.people import User

JUDGED_BY = [
    (OVERALL, "The whole essay"),
    *((trait, trait.capitalize()) for trait in TRAITS),
    ("", "Nothing: I mark this alone"),
]


def as_number(value: float) -> str:
    return f"{value:.10g}"


class Rubric(models.Model):
    name = models.CharField(max_length=200)
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="rubrics")  # none for an assignment's copy

    def __str__(self) -> str:
        return self.name

    @cached_property
    def parts(self) -> list[Criterion]:
        return list(self.criteria.all())

    @property
    def judged(self) -> list[Criterion]:
        return [one for one in self.parts if one.trait]

    @property
    def is_holistic(self) -> bool:
        return len(self.parts) == 1

    def rate(self, criterion: Criterion) -> float:
        """What one point on a criterion adds to the total."""
        return 1.0 if self.is_holistic or criterion.worth is None else criterion.worth / criterion.high

    def total(self, values: Mapping[int, float]) -> float:
        """Of the criteria that `values` has, by id."""
        return tidy(round(sum(values[one.pk] * self.rate(one) for one in self.parts if one.pk in values), 2))

    def label(self, values: Mapping[int, float]) -> str:
        return self.parts[0].label(self.total(values)) if self.is_holistic else as_number(self.total(values))

    def in_words(self, values: Mapping[int, float]) -> str:
        return self.label(values) + f" out of {self.out_of}" * bool(self.out_of)

    @property
    def out_of(self) -> str:
        """Empty where a mark needs no "out of": a letter, a named level or a percentage."""
        return self.parts[0].out_of if self.is_holistic else self.label({one.pk: one.high for one in self.parts})

    @property
    def judged_out_of(self) -> str:
        return self.label({one.pk: one.high for one in self.judged})


class Criterion(models.Model):
    rubric = models.ForeignKey(Rubric, models.CASCADE, related_name="criteria")
    name = models.CharField(max_length=200)
    trait = models.CharField(max_length=20, choices=JUDGED_BY, default=OVERALL, blank=True)
    worth = models.FloatField(null=True)  # what its highest mark adds to the total, where that is not the mark itself
    low = models.FloatField()
    high = models.FloatField()
    step = models.FloatField()
    is_percent = models.BooleanField(default=False)
    levels = models.JSONField(default=list)  # [points, name], lowest first, where the marks are listed one by one
    descriptors = models.JSONField(default=list)  # [mark, what it means], lowest first
    carried_from = models.JSONField(default=list)  # ids of earlier assignments' criteria, whose marks count here too

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def scale(self) -> Scale:
        if self.levels:
            return Scale.of_levels(points for points, _ in self.levels)
        return Scale(self.low, self.high, self.step)

    def label(self, mark: float) -> str:
        name = next((name for points, name in self.levels if points == mark), "")
        return name or as_number(mark) + "%" * self.is_percent

    def between(self, low: float, high: float) -> str:
        return self.label(low) if low == high else f"{self.label(low)} to {self.label(high)}"

    @property
    def out_of(self) -> str:
        return "" if self.is_percent or any(name for _, name in self.levels) else as_number(self.high)

    def reached(self, mark: float) -> str:
        return next((words for level, words in reversed(self.descriptors) if level <= mark), "")

    def above(self, mark: float) -> str:
        return next((words for level, words in self.descriptors if level > mark), "")
