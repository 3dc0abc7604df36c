"""The pages behind a student's private link."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from grading_ui.sheets import sheet
from scoring.models import Student
from scoring.services.releases import released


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
    return render(request, "students/feedback.html", {"student": essay.student, "sheet": sheet(essay)})
