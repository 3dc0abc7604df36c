from functools import cached_property

from django.db import models

from ml.context import KINDS, Context
from ml.suggestion import Scale
from scoring.models.people import SchoolClass
from scoring.models.versions import ModelVersion


class Rubric(models.Model):
    name = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name


class Criterion(models.Model):
    rubric = models.ForeignKey(Rubric, models.CASCADE, related_name="criteria")
    name = models.CharField(max_length=200)
    low = models.FloatField()
    high = models.FloatField()
    step = models.FloatField()
    descriptors = models.JSONField(default=list)  # [mark, what it means], lowest first

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high, self.step)


class Assignment(models.Model):
    title = models.CharField(max_length=200)
    task = models.TextField(blank=True)
    passage = models.TextField(blank=True)
    kind = models.CharField(
        max_length=20, choices=[(k, k.replace("-", " ").capitalize()) for k in KINDS], default=KINDS[0]
    )
    grade = models.PositiveSmallIntegerField()
    rubric = models.ForeignKey(Rubric, models.PROTECT)
    # Fixed by the first essay, so that a promotion never leaves one assignment scored by two models.
    model_version = models.ForeignKey(ModelVersion, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def context(self) -> Context:
        return Context(self.task, self.passage, self.kind)

    @cached_property
    def criterion(self) -> Criterion:
        """The one criterion of a holistic rubric."""
        return Criterion.objects.get(rubric_id=self.rubric_id)


class Coursework(models.Model):
    """One assignment as set to one class."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="courseworks")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="courseworks")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["assignment", "school_class"], name="set_once_to_a_class")]

    def __str__(self) -> str:
        return f"{self.assignment}, {self.school_class}"
