from django.db import models

from ml.context import KINDS, Context
from scoring.models.people import SchoolClass
from scoring.models.rubrics import Rubric
from scoring.models.versions import ModelVersion


class Assignment(models.Model):
    title = models.CharField(max_length=200)
    task = models.TextField(blank=True)
    passage = models.TextField(blank=True)
    kind = models.CharField(
        max_length=20, choices=[(k, k.replace("-", " ").capitalize()) for k in KINDS], default=KINDS[0]
    )
    grade = models.PositiveSmallIntegerField()
    rubric = models.ForeignKey(Rubric, models.PROTECT)  # its own copy, which no other assignment shares
    # Fixed by the first essay, so that a promotion never leaves one assignment scored by two models.
    model_version = models.ForeignKey(ModelVersion, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def context(self) -> Context:
        return Context(self.task, self.passage, self.kind)


class Coursework(models.Model):
    """One assignment as set to one class."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="courseworks")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="courseworks")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["assignment", "school_class"], name="set_once_to_a_class")]

    def __str__(self) -> str:
        return f"{self.assignment}, {self.school_class}"
