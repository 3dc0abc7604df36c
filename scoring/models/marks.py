from functools import cached_property

from django.db import models

from scoring.models.base import Record
from scoring.models.coursework import Criterion
from scoring.models.essays import Analysis, Essay
from scoring.models.people import User


class Mark(Record):
    essay = models.ForeignKey(Essay, models.PROTECT, related_name="marks")
    teacher = models.ForeignKey(User, models.PROTECT)
    analysis = models.ForeignKey(Analysis, models.PROTECT, null=True)  # the one that the teacher was shown
    comment = models.TextField(blank=True)
    feedback = models.JSONField()  # an ml.feedback.advice.Feedback, as the teacher left it
    withheld = models.BooleanField(default=False)  # no release shows its value

    def __str__(self) -> str:
        return f"Mark {self.pk}"

    @cached_property
    def overall(self) -> "CriterionMark":
        return self.criteria.all()[0]


class CriterionMark(Record):
    class Origin(models.TextChoices):
        UNSEEN = "unseen", "Entered with no suggestion"
        CHANGED = "changed", "Changed"
        ACCEPTED = "accepted", "Accepted"

    mark = models.ForeignKey(Mark, models.CASCADE, related_name="criteria")
    criterion = models.ForeignKey(Criterion, models.PROTECT, related_name="marks")
    value = models.FloatField()
    suggested = models.FloatField(null=True)
    origin = models.CharField(max_length=10, choices=Origin)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mark", "criterion"], name="one_value_a_criterion")]

    def __str__(self) -> str:
        return f"{self.value:g}"


class Release(Record):
    """Shows a mark's row to the student. With no mark, it records a withdrawal."""

    essay = models.ForeignKey(Essay, models.PROTECT, related_name="releases")
    teacher = models.ForeignKey(User, models.PROTECT)
    mark = models.ForeignKey(Mark, models.PROTECT, null=True)
    shows_mark = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Release {self.pk}"
