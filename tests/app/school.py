"""A class with an assignment, driven through its pages. Jobs run through the worker's own loop and the real models."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from ml.scale import Scale
from scoring.jobs.queue import SCORING
from scoring.jobs.runner import run_jobs
from scoring.models import Assignment, Criterion, Essay, User
from scoring.ready_rubrics import plain_scale, ready_rubrics
from scoring.services.assignments import create_assignment
from scoring.services.classes import create_class
from tests.essays import TASK

SIX_POINTS = Scale()


def make_user(name, **fields):
    return User.objects.create(name=name.capitalize(), email=f"{name}@school.test", **fields)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def student_page(token, essay=None, name="student-feedback"):
    return Client().get(reverse(name, args=[token, essay.pk]) if essay else reverse("student-work", args=[token]))


def rows_of(download):
    return list(csv.reader(io.StringIO(download.getvalue().decode("utf-8-sig"))))


class Classroom:
    def __init__(self, teacher, students=("Ann Lee", "Bo Ray"), scale=SIX_POINTS, kind="argument", rubric=None):
        self.teacher, self.client = teacher, signed_in(teacher)
        self.school_class = create_class(teacher, "English 8", students)
        assignment = Assignment(title="Cleaning", task=TASK, grade=8, kind=kind)
        [self.coursework] = create_assignment(
            assignment, ready_rubrics()[rubric] if rubric else ("Holistic", plain_scale(scale)), [self.school_class]
        )

    @property
    def criteria(self):
        return list(Criterion.objects.filter(rubric__assignment__courseworks=self.coursework))

    @property
    def overview(self):
        return self.get("coursework", self.coursework.pk).context["overview"]

    def get(self, name, *args):
        return self.client.get(reverse(name, args=args))

    def post(self, name, /, *args, **data):
        return self.client.post(reverse(name, args=args), data, follow=True)

    def upload(self, files, work=True):
        """Returns the essays that this added."""
        before = list(Essay.objects.values_list("id", flat=True))
        sent = [
            SimpleUploadedFile(name, body.encode() if isinstance(body, str) else body) for name, body in files.items()
        ]
        self.client.post(reverse("upload", args=[self.coursework.pk]), {"files": sent})
        if work:
            run_jobs(SCORING)
        return list(self.coursework.essays.exclude(id__in=before).order_by("id"))

    def form(self, essay):
        """What the browser would send from the essay's page, untouched."""
        page = self.get("essay", essay.pk).context
        fields = {field.name: field.value() for field in [*page["form"], *page["tab_form"]]}
        return {name: value for name, value in fields.items() if value is not None and value is not False}

    def values(self, *values):
        return {f"value_{criterion.pk}": value for criterion, value in zip(self.criteria, values, strict=False)}

    def shown_value(self, essay):
        return self.form(essay).get(f"value_{self.criteria[0].pk}")

    def mark(self, essay, *values, then="stay", **typed):
        data = self.form(essay) | typed | self.values(*values)
        response = self.post("essay", essay.pk, then=then, **data)
        essay.refresh_from_db()
        return response

    def suggestion(self, essay):
        return self.get("essay", essay.pk).context["row"].suggestions.get(self.criteria[0].pk)

    def mark_unseen(self, marks):
        """`marks` gives each essay one value, or one for each criterion."""
        self.post("choose-first", self.coursework.pk, essays=[essay.pk for essay in marks])
        for essay, values in marks.items():
            self.mark(essay, *values if isinstance(values, tuple) else [values])

    def edit(self, **changes):
        fields = {
            field.name: field.value() for field in self.get("edit-assignment", self.coursework.pk).context["form"]
        }
        fields = {name: value for name, value in fields.items() if value is not None}
        return self.post("edit-assignment", self.coursework.pk, **fields | changes)

    def release(self, shows_mark=True, held=()):
        """The class's, with the boxes as the page has them and `held` ticked too."""
        rows = self.get("release", self.coursework.pk).context["rows"]
        was_held = [row.id for row in rows if row.is_held]
        fields = {"listed": [row.id for row in rows], "was_held": was_held, "held": was_held + [one.pk for one in held]}
        return self.post("release", self.coursework.pk, **fields, **{"shows_mark": "on"} if shows_mark else {})

    @property
    def account(self):
        return self.get("names", self.coursework.pk).context["account"]

    def confirm(self, answers=None):
        """Sends the names as the page offers them, but for `answers`, which are by essay."""
        rows = self.get("names", self.coursework.pk).context["form"].rows
        typed = {f"essay-{row.essay.pk}": (answers or {}).get(row.essay, row.name) for row in rows}
        return self.post("names", self.coursework.pk, **typed)

    def add_roster(self, content, name="list.csv"):
        return self.post("roster", self.coursework.pk, roster=SimpleUploadedFile(name, content))

    def load_gradebook(self, content):
        return self.post("change-gradebook", self.coursework.pk, file=SimpleUploadedFile("export.csv", content))

    @property
    def filling(self):
        return self.get("gradebook", self.coursework.pk).context["filling"]

    def convert(self, *values):
        """With no values, in the proportion that the page offers."""
        form = self.get("gradebook", self.coursework.pk).context["form"]
        typed = {field.name: field.value() for field in form} | dict(zip(form.fields, values, strict=False))
        return self.post("gradebook", self.coursework.pk, **typed)

    def filled(self, **options):
        return rows_of(self.post("filled-gradebook", self.coursework.pk, **options))

    def link(self, essay):
        self.post("links", self.school_class.pk)
        return Essay.objects.get(pk=essay.pk).student.link_token
