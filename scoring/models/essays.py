from functools import cached_property
from uuid import uuid4

from django.db import models

from ml import analysis
from scoring.intake.aside import Split
from scoring.models.base import Record
from scoring.models.coursework import Coursework
from scoring.models.people import NAME_LENGTH, Student, User
from scoring.models.versions import ModelVersion


def stored_name(upload: Upload, name: str) -> str:
    """Says nothing of the student, and cannot hold anything that a file system dislikes."""
    return f"{upload.coursework_id}/{uuid4().hex}"


class Upload(Record):
    coursework = models.ForeignKey(Coursework, models.CASCADE, related_name="uploads")
    teacher = models.ForeignKey(User, models.PROTECT)
    drop = models.UUIDField()  # shared by files that were sent together
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="+")  # where that is known already
    is_revision = models.BooleanField(default=False)  # handed in through the student's link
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


class KeptEssays(models.Manager["Essay"]):
    def get_queryset(self) -> models.QuerySet[Essay]:
        return super().get_queryset().filter(left_out="")


class Essay(models.Model):
    """One file, table row or piece of work on paper. Once it has a mark, its text never changes."""

    coursework = models.ForeignKey(Coursework, models.CASCADE, related_name="essays")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="essays")  # none for work on paper
    source = models.TextField()  # the file's name, with its folders in a ZIP, or the table row's id
    fingerprint = models.CharField(max_length=64)
    text = models.TextField(blank=True)
    set_aside = models.JSONField(default=list)
    aside_places = models.JSONField(default=list)  # where those stood among all the paragraphs
    aside_is_chosen = models.BooleanField(default=False)  # by the teacher
    words = models.PositiveIntegerField()
    reason = models.TextField(blank=True)  # why it could not be read
    lms_id = models.TextField(blank=True)  # its writer's, in the form of a KnownId's key
    lms_name = models.TextField(blank=True)  # empty where the LMS hid it
    lms_writer = models.TextField(blank=True)  # the same for one person's files, also where the LMS has no ids
    lms_attempt = models.FloatField(default=0)  # higher for a later one
    is_late = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    left_out = models.TextField(blank=True)  # why this is not an essay to mark
    doubt = models.TextField(blank=True)  # why the teacher is asked whose it is
    came_with = models.TextField(blank=True)  # files handed in beside it, until the teacher says that this is the essay
    student = models.ForeignKey(Student, models.PROTECT, null=True, related_name="essays")
    name_guess = models.CharField(max_length=NAME_LENGTH, blank=True)  # offered to the teacher, never acted on
    draft = models.PositiveSmallIntegerField(default=1)
    hides_suggestion = models.BooleanField(default=False)  # until it has a mark
    is_opened = models.BooleanField(default=False)
    is_held = models.BooleanField(default=False)  # back from the class's release and the gradebook
    private_note = models.TextField(blank=True)
    analysis = models.ForeignKey(Analysis, models.PROTECT, null=True, related_name="essays")
    mark = models.OneToOneField("Mark", models.SET_NULL, null=True, related_name="+")
    release = models.OneToOneField("Release", models.SET_NULL, null=True, related_name="+")

    objects = KeptEssays()
    with_left_out = models.Manager()  # noqa: DJ012 (ruff takes the manager above for a field)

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

    @property
    def is_to_confirm(self) -> bool:
        return self.student_id is None or bool(self.came_with)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the student has the latest mark."""
        return self.release is not None and self.release.mark_id == self.mark_id

    @property
    def file_name(self) -> str:
        return self.source.rpartition("/")[2]

    @property
    def split(self) -> Split:
        return Split(self.text, self.set_aside, self.aside_places)

    @split.setter
    def split(self, split: Split) -> None:
        self.text, self.set_aside, self.aside_places = split.text, split.set_aside, split.places
        self.words = len(split.text.split())
