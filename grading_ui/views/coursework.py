from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from grading_ui.access import Request, own_coursework
from grading_ui.forms.base import posted
from grading_ui.forms.names import NamesForm
from grading_ui.order import chosen_order, listed
from grading_ui.outcomes import reported
from grading_ui.sheets import sheet
from scoring.intake.limits import MAX_UPLOAD_BYTES, MB
from scoring.jobs import queue
from scoring.jobs.heartbeat import scoring_is_ready
from scoring.models import Essay
from scoring.services import releases
from scoring.services.classes import links_are_offered
from scoring.services.matching import assign_student
from scoring.services.overview import by_name, overview
from scoring.services.track_record import track_record
from scoring.services.uploads import jobs_of, upload_files


def asked_for(request: Request, essays: QuerySet[Essay]) -> QuerySet[Essay] | None:
    """The one essay that `?essay=` names, if it names one."""
    pk = request.GET.get("essay", "")
    return essays.filter(pk=int(pk)) if pk.isdecimal() and len(pk) < 19 else None


def detail(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    standing = overview(coursework)
    rubric, rows = coursework.assignment.rubric, listed(request, standing)
    page = {
        "coursework": coursework,
        "rubric": rubric,
        "overview": standing,
        "rows": rows,
        "shows_ranges": rubric.is_holistic and rubric.judged and not standing.standards.provisional,
        "order": chosen_order(request),
        "first_to_mark": next((row for row in [*standing.unseen, *rows] if row.state == "ready"), None),
        "track_record": track_record(coursework.assignment),
        "to_release": releases.ready_to_release(coursework).count(),
        "no_worker": standing.busy and not scoring_is_ready(),
        "links_offered": links_are_offered(),
    }
    return render(request, "assignments/results.html" if request.htmx else "assignments/detail.html", page)


@require_POST
def upload(request: Request, pk: int) -> HttpResponse:
    coursework, files = own_coursework(request, pk), request.FILES.getlist("files")
    if not files:
        messages.error(request, "Choose at least one file.")
    for name in upload_files(request.user, coursework, files):
        messages.error(
            request, f"{name} is over {MAX_UPLOAD_BYTES // MB} MB, so it was not stored. Upload it in parts."
        )
    return redirect("coursework", pk)


@require_POST
def retry(request: Request, pk: int) -> HttpResponse:
    queue.retry(jobs_of(own_coursework(request, pk)))
    return redirect("coursework", pk)


def names(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    essays = coursework.essays.select_related("student")
    one = asked_for(request, essays)
    shown = list(by_name(essays.filter(student=None) if one is None else one))
    form = NamesForm(posted(request), shown, list(coursework.school_class.students.all()))
    if not form.is_valid():
        return render(request, "assignments/names.html", {"coursework": coursework, "form": form})
    for row in sorted(form.rows, key=lambda row: row.essay.pk):
        with reported(request):
            assign_student(row.essay, row.answer)
    return redirect("essay", shown[0].pk) if one and shown else redirect("coursework", pk)


@require_POST
def release(request: Request, pk: int) -> HttpResponse:
    count = releases.release_marked(request.user, own_coursework(request, pk), "shows_mark" in request.POST)
    messages.success(request, f"Released {count} essay{pluralize(count)}.")
    return redirect("coursework", pk)


def print_feedback(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    essays = by_name(releases.released().filter(coursework=coursework))
    one = asked_for(request, essays)
    sheets = [sheet(essay) for essay in (essays if one is None else one)]
    return render(request, "assignments/print.html", {"coursework": coursework, "sheets": sheets})
