from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_coursework
from grading_ui.forms.base import posted
from grading_ui.forms.rubrics import RubricForm
from ml.scale import Scale
from scoring.intake.formats import WITH_TABLES
from scoring.models import Criterion
from scoring.ready_rubrics import plain_scale, ready_rubrics
from scoring.services import Refused
from scoring.services.assignments import NewRubric
from scoring.services.rubrics import copies, create_rubric, criteria_from, has_marks, update_rubric

Save = Callable[[str, list[Criterion]], HttpResponse]


def library(request: Request) -> HttpResponse:
    own = request.user.rubrics.prefetch_related("criteria").order_by("name")
    page = {"own": own, "ready": ready_rubrics(), "accept": ",".join(WITH_TABLES)}
    return render(request, "rubrics/library.html", page)


def editor(request: Request, start: NewRubric, save: Save, **page: Any) -> HttpResponse:
    """A file that is sent fills the editor in, and stores nothing."""
    form = RubricForm(posted(request), *start)
    if file := request.FILES.get("file"):
        try:
            start = PurePath(file.name or "").stem[:200], criteria_from(file)
            messages.success(request, "This is what was found in your file. Check it, then save.")
        except Refused as refusal:
            messages.error(request, str(refusal))
        form = RubricForm(None, *start)
    elif form.is_valid():
        try:
            with transaction.atomic():
                name, criteria = form.rubric()
                if form.cleaned_data["keep_copy"]:
                    create_rubric(name, copies(criteria), request.user)
                return save(name, criteria)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "rubrics/editor.html", {"form": form, "accept": ",".join(WITH_TABLES), **page})


def creating(request: Request, start: NewRubric) -> HttpResponse:
    def save(name: str, criteria: list[Criterion]) -> HttpResponse:
        create_rubric(name, criteria, request.user)
        messages.success(request, f"Saved {name}. Choose it when you set an assignment.")
        return redirect("rubrics")

    return editor(request, start, save)


def create(request: Request) -> HttpResponse:
    return creating(request, ("", plain_scale(Scale(1, 4))))


def copy_ready(request: Request, key: str) -> HttpResponse:
    if key not in ready_rubrics():
        raise Http404
    return creating(request, ready_rubrics()[key])


def copy_own(request: Request, pk: int) -> HttpResponse:
    rubric = get_object_or_404(request.user.rubrics, pk=pk)
    return creating(request, (f"Copy of {rubric}"[:200], copies(rubric.parts)))


def edit(request: Request, pk: int) -> HttpResponse:
    rubric = get_object_or_404(request.user.rubrics, pk=pk)

    def save(name: str, criteria: list[Criterion]) -> HttpResponse:
        update_rubric(rubric, name, criteria)
        messages.success(request, f"Saved {name}. Assignments that are already set keep their own copy.")
        return redirect("rubrics")

    return editor(request, (rubric.name, rubric.parts), save, rubric=rubric)


@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(request.user.rubrics, pk=pk).delete()
    return redirect("rubrics")


def of_assignment(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    rubric = coursework.assignment.rubric

    def save(name: str, criteria: list[Criterion]) -> HttpResponse:
        update_rubric(rubric, name, criteria)
        return redirect("coursework", pk)

    page = {"rubric": rubric, "coursework": coursework, "has_marks": has_marks(rubric)}
    return editor(request, (rubric.name, rubric.parts), save, **page)
