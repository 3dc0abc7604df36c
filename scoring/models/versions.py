from django.db import models

from scoring.models.base import Record
from scoring.models.people import User


class ModelVersion(Record):
    """A bundle as it came, or retrained on this school's marks."""

    bundle = models.CharField(max_length=16)
    is_retrained = models.BooleanField(default=False)
    encoders = models.CharField(max_length=16, blank=True)  # the id of its own fine-tuned bundle, in file storage
    hats = models.JSONField(default=dict)
    report = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["bundle"], condition=models.Q(is_retrained=False), name="one_original")
        ]

    def __str__(self) -> str:
        return f"Retrained model {self.pk}" if self.is_retrained else "Original model"


class Promotion(Record):
    """The newest row names the live version. A rollback is a promotion of an earlier one."""

    version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="promotions")
    admin = models.ForeignKey(User, models.PROTECT)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.admin} made {self.version} live"
