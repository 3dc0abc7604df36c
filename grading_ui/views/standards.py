"""Setting a standard with a few marks, and accepting what follows from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_coursework
from grading_ui.outcomes import reported
from scoring.models import Coursework
from scoring.services import first_marks
from scoring.services.marks import accept_in_bulk
from scoring.services.overview import by_name


def start_marking(coursework: Coursework) -> HttpResponse:
    first = by_name(coursework.essays.filter(hides_suggestion=True, mark=None)).first()
    return redirect("essay", first.pk) if first else redirect("coursework", coursework.pk)


def choose(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    essays = list(by_name(first_marks.candidates(coursework)).select_related("student"))
    if request.method == "POST":
        with reported(request):
            chosen = [essay.pk for essay in essays if str(essay.pk) in request.POST.getlist("essays")]
            first_marks.hide_suggestions(coursework, chosen)
            return start_marking(coursework)
    return render(request, "assignments/choose.html", {"coursework": coursework, "essays": essays})


@require_POST
def pick(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    with reported(request):
        first_marks.pick_first_marks(coursework)
    return start_marking(coursework)


@require_POST
def show(request: Request, pk: int) -> HttpResponse:
    first_marks.show_suggestions(own_coursework(request, pk))
    return redirect("coursework", pk)


@require_POST
def accept(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    with reported(request):
        count = accept_in_bulk(request.user, coursework, request.POST.get("digest", ""))
        messages.success(request, f"Accepted {count} suggestion{pluralize(count)}. Nothing has been released.")
    return redirect("coursework", pk)
