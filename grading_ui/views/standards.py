"""Setting a standard with a few marks, and accepting what follows from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_coursework, posted_ids
from grading_ui.order import standing_of
from grading_ui.outcomes import reported
from scoring.models import Coursework
from scoring.services import first_marks
from scoring.services.marks import accept_in_bulk


def start_marking(request: Request, coursework: Coursework) -> HttpResponse:
    unseen = standing_of(request, coursework).unseen
    return redirect("essay", unseen[0].id) if unseen else redirect("coursework", coursework.pk)


def choose(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    candidates = set(first_marks.candidates(coursework).values_list("id", flat=True))
    rows = [row for row in standing_of(request, coursework).rows if row.id in candidates]
    if request.method == "POST":
        with reported(request):
            first_marks.hide_suggestions(coursework, posted_ids(request, "essays"))
            return start_marking(request, coursework)
    return render(request, "assignments/choose.html", {"coursework": coursework, "rows": rows})


@require_POST
def pick(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    with reported(request):
        first_marks.pick_first_marks(coursework)
    return start_marking(request, coursework)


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
