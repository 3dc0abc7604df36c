from functools import cached_property

from django.db import models

from scoring.models.base import Record
from scoring.models.essays import Analysis, Essay
from scoring.models.people import User
from scoring.models.rubrics import Criterion
from scoring.overlay import Overlay


class Mark(Record):
    essay = models.ForeignKey(Essay, models.PROTECT, related_name="marks")
    teacher = models.ForeignKey(User, models.PROTECT)
    analysis = models.ForeignKey(Analysis, models.PROTECT, null=True)  # the one that the teacher was shown
    comment = models.TextField(blank=True)
    feedback = models.JSONField()  # an ml.feedback.advice.Feedback, as the teacher left it
    withheld = models.BooleanField(default=False)  # no release shows its value
    relabelled = models.JSONField(default=list)  # [start, end, label], in the order that they were made
    remarks = models.JSONField(default=list)  # [start, end, the teacher's comment on those words]
    edited_notes = models.JSONField(default=list)  # [start, end, its new message, or "" where it was dismissed]
    spelling = models.CharField(max_length=10, blank=True)  # the class's, as it was then
    in_bulk = models.BooleanField(default=False)  # accepted with the rest of the class, unopened

    def __str__(self) -> str:
        return f"Mark {self.pk}"

    @cached_property
    def by_criterion(self) -> dict[int, CriterionMark]:
        return {one.criterion_id: one for one in self.criteria.all()}

    @property
    def values(self) -> dict[int, float]:
        return {criterion: one.value for criterion, one in self.by_criterion.items()}

    @property
    def origins(self) -> list[str]:
        return sorted({one.get_origin_display() for one in self.by_criterion.values()})

    @property
    def overlay(self) -> Overlay:
        return Overlay.of(self.relabelled, self.remarks, self.edited_notes, self.spelling)


class CriterionMark(Record):
    class Origin(models.TextChoices):
        UNSEEN = "unseen", "Entered with no suggestion"
        CHANGED = "changed", "Changed"
        ACCEPTED = "accepted", "Accepted"

    mark = models.ForeignKey(Mark, models.CASCADE, related_name="criteria")
    criterion = models.ForeignKey(Criterion, models.PROTECT, related_name="marks")
    value = models.FloatField()
    suggested = models.FloatField(null=True)  # what was on screen when this value was chosen
    # [mark, lowest, highest]: the suggestion, shown or not, from before the standard had any mark for this essay.
    forecast = models.JSONField(null=True)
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


class WorkingCopy(models.Model):
    """What one browser tab has typed and not yet saved as a mark. No student and no model ever sees it."""

    essay = models.ForeignKey(Essay, models.CASCADE, related_name="working_copies")
    teacher = models.ForeignKey(User, models.CASCADE)
    tab = models.UUIDField()
    revision = models.PositiveIntegerField()  # counted by the tab, since its requests may arrive out of order
    typed = models.JSONField()  # the marking form's fields
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["essay", "teacher", "tab"], name="one_copy_a_tab")]

    def __str__(self) -> str:
        return f"Working copy {self.pk}"


class BankComment(models.Model):
    teacher = models.ForeignKey(User, models.CASCADE, related_name="comment_bank")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
