"""The pages behind a student's private link."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from grading_ui.forms.base import sent
from grading_ui.forms.handing_in import HandInForm
from scoring.models import Essay, Student
from scoring.services import Refused, revisions
from scoring.services.releases import released
from scoring.services.sheets import sheet


@login_not_required
@require_safe
def work(request: HttpRequest, token: str) -> HttpResponse:
    student = get_object_or_404(Student, link_token=token)
    essays = released().filter(student=student).order_by("-release")
    return render(request, "students/work.html", {"student": student, "essays": essays})


@login_not_required
@require_safe
def feedback(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    essay = get_object_or_404(released(), pk=pk, student__link_token=token)
    page = {
        "student": essay.student,
        "sheet": sheet(essay),
        "may_revise": revisions.may_revise(essay),
        "before": revisions.draft_before(essay, revisions.seen_by_student(essay)),
    }
    return render(request, "students/feedback.html", page)


@login_not_required
def revise(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    essay, form = get_object_or_404(released(), pk=pk, student__link_token=token), HandInForm(*sent(request))
    if form.is_valid():
        try:
            revisions.hand_in(essay, form.as_file())
            return redirect(f"{request.path}?sent")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    page = {
        "student": essay.student,
        "essay": essay,
        "form": form,
        "may_revise": revisions.may_revise(essay),
        "receipts": revisions.receipts(essay),
        "is_sent": "sent" in request.GET,
    }
    return render(request, "students/revise.html", page)


@login_not_required
@require_safe
def changed(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    essay = get_object_or_404(Essay, pk=pk, student__link_token=token)
    seen = revisions.seen_by_student(essay)
    if not seen.filter(pk=pk).exists() or not (before := revisions.draft_before(essay, seen)):
        raise Http404
    changes = list(revisions.changes(before.text, essay.text))
    return render(
        request,
        "students/changes.html",
        {"student": essay.student, "essay": essay, "before": before, "changes": changes},
    )
