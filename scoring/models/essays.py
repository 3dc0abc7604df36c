from functools import cached_property
from uuid import uuid4

from django.db import models

from ml import analysis
from scoring.models.base import Record
from scoring.models.coursework import Coursework
from scoring.models.people import NAME_LENGTH, Student, User
from scoring.models.versions import ModelVersion


def stored_name(upload: "Upload", name: str) -> str:
    """Says nothing of the student, and cannot hold anything that a file system dislikes."""
    return f"{upload.coursework_id}/{uuid4().hex}"


class Upload(Record):
    coursework = models.ForeignKey(Coursework, models.CASCADE, related_name="uploads")
    teacher = models.ForeignKey(User, models.PROTECT)
    drop = models.UUIDField()  # shared by files that were sent together
    name = models.TextField()
    file = models.FileField(upload_to=stored_name)

    def __str__(self) -> str:
        return self.name


class Analysis(Record):
    key = models.CharField(max_length=64, unique=True)  # of the judged text, the context and the model version
    model_version = models.ForeignKey(ModelVersion, models.PROTECT)
    result = models.JSONField(null=True)  # null when the text was declined
    reason = models.TextField(blank=True)
    # Copies from the result, so that a list of essays need not load it.
    quality = models.FloatField(null=True)
    flags = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.key

    @cached_property
    def found(self) -> analysis.Analysis | None:
        return analysis.Analysis.from_json(self.result) if self.result else None


class Essay(models.Model):
    """The text never changes. The student, the hiding and the three pointers to the newest rows do."""

    coursework = models.ForeignKey(Coursework, models.CASCADE, related_name="essays")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="essays")
    source = models.TextField()  # the file's name, with its folders in a ZIP, or the table row's id
    fingerprint = models.CharField(max_length=64)
    text = models.TextField(blank=True)
    set_aside = models.JSONField(default=list)
    words = models.PositiveIntegerField()
    reason = models.TextField(blank=True)  # why it could not be read
    created_at = models.DateTimeField(auto_now_add=True)

    student = models.ForeignKey(Student, models.PROTECT, null=True, related_name="essays")
    name_guess = models.CharField(max_length=NAME_LENGTH, blank=True)  # offered to the teacher, never acted on
    draft = models.PositiveSmallIntegerField(default=1)
    hides_suggestion = models.BooleanField(default=False)  # until it has a mark
    analysis = models.ForeignKey(Analysis, models.PROTECT, null=True, related_name="essays")
    mark = models.OneToOneField("Mark", models.SET_NULL, null=True, related_name="+")
    release = models.OneToOneField("Release", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["coursework", "fingerprint"], name="read_once"),
            models.CheckConstraint(
                condition=models.Q(release=None) | models.Q(student__isnull=False), name="released_to_a_student"
            ),
        ]

    def __str__(self) -> str:
        return self.student.name if self.student else self.source

    @property
    def is_unseen(self) -> bool:
        return self.hides_suggestion and self.mark_id is None
