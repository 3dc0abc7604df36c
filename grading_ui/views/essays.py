from dataclasses import asdict, replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_essay
from grading_ui.annotation import TEACHER_WORDS, annotate, element_class
from grading_ui.forms.base import posted
from grading_ui.forms.corrections import CorrectionsField
from grading_ui.forms.marking import MarkForm
from grading_ui.order import Place, place_of
from grading_ui.outcomes import reported
from grading_ui.reasons import breakdowns
from ml.analysis import TRAITS
from ml.discourse.relabelling import Correction, relabel
from ml.labels import ELEMENTS
from scoring.models import Essay
from scoring.services import Refused, releases
from scoring.services.history import history
from scoring.services.marks import save_mark
from scoring.services.overview import overview
from scoring.services.standards import Suggestions
from scoring.services.uploads import remove_essay


def annotated(essay: Essay, corrections: list[Correction]) -> dict[str, Any]:
    found = essay.analysis.found if essay.analysis else None
    page: dict[str, Any] = {"essay": essay, "found": found}
    if found and essay.coursework.assignment.context.family == "essay":
        found = replace(found, spans=relabel(essay.text, found.spans, corrections))
        labels = [span.label for span in found.spans]
        page["legend"] = [(one, element_class(one), TEACHER_WORDS.get(one, one), labels.count(one)) for one in ELEMENTS]
    return page | {"html": annotate(essay.text, found, TEACHER_WORDS)}


def findings(essay: Essay, suggestions: Suggestions) -> dict[str, Any]:
    if not (found := essay.analysis.found if essay.analysis else None):
        job = essay.jobs.first()
        return {"reason": essay.reason or (essay.analysis and essay.analysis.reason) or (job and job.failure)}
    explained = breakdowns(essay.coursework.assignment.rubric, suggestions)
    return {
        "breakdowns": explained,
        "charts": list(map(asdict, explained)),
        "traits": [] if essay.is_unseen else [(name, found.traits[name]) for name in TRAITS],
    }


def save(request: Request, essay: Essay, form: MarkForm, place: Place) -> HttpResponse:
    then, decision = request.POST.get("then"), form.decision()
    save_mark(request.user, essay, decision, form.on_screen())
    if then == "next" and place.after_saving:
        return redirect("essay", place.after_saving)
    if then == "next":
        if essay.is_unseen and essay.coursework.assignment.rubric.judged:
            messages.success(request, "Every other suggestion has moved towards your marks.")
        return redirect("coursework", essay.coursework_id)
    with reported(request, "Saved and released." if then == "release" else "Saved."):
        if then == "release":
            releases.release(request.user, essay, not decision.withheld)
    return redirect("essay", essay.pk)


def detail(request: Request, pk: int) -> HttpResponse:
    essay = own_essay(request, pk)
    standing = overview(essay.coursework)
    [row] = (row for row in standing.rows if row.id == pk)
    form, place = MarkForm(posted(request), essay, row.suggestions), place_of(request, standing, pk)
    if form.is_valid():
        try:
            return save(request, essay, form, place)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            form.data = {**request.POST.dict(), "replaces": essay.mark_id}
    if form.is_bound:
        form.refresh_suggestions()

    page = {
        "coursework": essay.coursework,
        "rubric": essay.coursework.assignment.rubric,
        "form": form,
        "row": row,
        "place": place,
        "overview": standing,
        "history": history(essay),
    }
    return render(
        request, "essays/detail.html", page | annotated(essay, form.corrections()) | findings(essay, row.suggestions)
    )


@require_POST
def parts(request: Request, pk: int) -> HttpResponse:
    """The essay with corrections that are not saved yet."""
    essay = own_essay(request, pk)
    try:
        corrections = CorrectionsField(essay.text).clean(request.POST.get("relabelled"))
    except ValidationError as error:
        return HttpResponseBadRequest(error.message, content_type="text/plain")
    return render(request, "essays/annotated.html", annotated(essay, corrections))


@require_POST
def withdraw(request: Request, pk: int) -> HttpResponse:
    releases.withdraw(request.user, own_essay(request, pk))
    messages.success(request, "Withdrawn. The student's link no longer shows this essay.")
    return redirect("essay", pk)


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    essay = own_essay(request, pk)
    with reported(request, f"Removed {essay.source}."):
        remove_essay(essay)
    return redirect("coursework", essay.coursework_id)


def original(request: Request, pk: int) -> FileResponse:
    upload = own_essay(request, pk).upload
    try:
        return FileResponse(
            upload.file.open("rb"), as_attachment=True, filename=upload.name, content_type="application/octet-stream"
        )
    except FileNotFoundError as error:
        raise Http404 from error
