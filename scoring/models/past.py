"""What retraining learns from besides the app's own marks."""

from django.db import models

from scoring.models.base import Record
from scoring.models.people import User


class PastTable(Record):
    name = models.TextField()
    admin = models.ForeignKey(User, models.PROTECT)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class PastEssay(Record):
    """An essay marked before Rubricate, imported without its student's name."""

    table = models.ForeignKey(PastTable, models.CASCADE, related_name="essays")
    key = models.CharField(max_length=64, unique=True)  # of the text, task, passage and kind
    assignment = models.TextField()
    teacher = models.TextField(blank=True)
    text = models.TextField()
    task = models.TextField(blank=True)
    passage = models.TextField(blank=True)
    kind = models.CharField(max_length=20)
    mark = models.FloatField()

    def __str__(self) -> str:
        return self.key


class StoredFeatures(models.Model):
    """The hat's inputs for a text that has no analysis by these encoders. It saves the next retraining the work."""

    key = models.CharField(max_length=64)  # as a PastEssay's
    encoders = models.CharField(max_length=16)
    values = models.JSONField(null=True)  # null when the text was declined

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "encoders"], name="features_once")]

    def __str__(self) -> str:
        return self.key
