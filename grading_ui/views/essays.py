from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_essay
from grading_ui.annotation import TEACHER_WORDS, annotate, element_class
from grading_ui.forms.base import posted
from grading_ui.forms.marking import MarkForm
from grading_ui.outcomes import reported
from grading_ui.reasons import main_reasons
from grading_ui.templatetags.marks import number
from ml.analysis import TRAITS
from ml.labels import ELEMENTS
from scoring.models import Analysis, Essay
from scoring.services import Refused, releases
from scoring.services.history import history
from scoring.services.marks import drafted_feedback, save_mark, suggestion_for
from scoring.services.overview import in_marking_order
from scoring.services.uploads import remove_essay

MOST_BUTTONS = 11  # a longer scale is typed


def neighbours(essay: Essay) -> dict[str, Any]:
    ids = list(in_marking_order(essay.coursework.essays.all()).values_list("id", flat=True))
    at = ids.index(essay.pk)
    return {"place": at + 1, "total": len(ids), "previous": [None, *ids][at], "next": [*ids, None][at + 1]}


def findings(essay: Essay) -> dict[str, Any]:
    found, suggestion = essay.analysis.found if essay.analysis else None, suggestion_for(essay, essay.analysis)
    page = {"html": annotate(essay.text, found, TEACHER_WORDS), "found": found, "suggestion": suggestion}
    if found is None or suggestion is None:
        job = essay.jobs.first()
        return page | {"reason": essay.reason or (essay.analysis and essay.analysis.reason) or (job and job.failure)}
    labels = [span.label for span in found.spans]
    return page | {
        "reasons": main_reasons(suggestion),
        "chart": asdict(suggestion),
        "legend": [(element_class(one), TEACHER_WORDS.get(one, one), labels.count(one)) for one in ELEMENTS],
        "traits": [(name, found.traits[name]) for name in TRAITS],
    }


def mark_form(request: Request, essay: Essay) -> MarkForm:
    suggestion = suggestion_for(essay, essay.analysis)
    value = essay.mark.overall.value if essay.mark else suggestion.mark if suggestion else None
    initial = {
        "value": None if value is None else number(value),
        "comment": essay.mark.comment if essay.mark else "",
        "shows_mark": not releases.mark_is_withheld(essay),
        "analysis": essay.analysis.key if essay.analysis else None,
        "replaces": essay.mark_id,
    }
    return MarkForm(posted(request), essay.text, drafted_feedback(essay), initial)


def save(request: Request, essay: Essay, form: MarkForm) -> HttpResponse:
    typed, then = form.cleaned_data, request.POST.get("then")
    shown = Analysis.objects.filter(key=typed["analysis"]).first()
    save_mark(
        request.user,
        essay,
        typed["value"],
        typed["comment"],
        form.feedback(),
        not typed["shows_mark"],
        shown,
        typed["replaces"],
    )
    if then == "next":
        following = neighbours(essay)["next"]
        return redirect("essay", following) if following else redirect("coursework", essay.coursework_id)
    with reported(request, "Saved and released." if then == "release" else "Saved."):
        if then == "release":
            releases.release(request.user, essay, typed["shows_mark"])
    return redirect("essay", essay.pk)


def detail(request: Request, pk: int) -> HttpResponse:
    essay = own_essay(request, pk)
    form = mark_form(request, essay)
    if form.is_valid():
        try:
            return save(request, essay, form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            form.data = {**request.POST.dict(), "replaces": essay.mark_id}

    scale = essay.coursework.assignment.criterion.scale
    page = {
        "essay": essay,
        "coursework": essay.coursework,
        "form": form,
        "scale": scale,
        "buttons": [number(mark) for mark in scale.marks] if len(scale.marks) <= MOST_BUTTONS else [],
        "history": history(essay),
    }
    return render(request, "essays/detail.html", page | neighbours(essay) | findings(essay))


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
