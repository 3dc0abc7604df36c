"""A class at a glance, and the marks that each model had a hand in."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from grading_ui.access import Request, own_coursework
from grading_ui.annotation import TEACHER_WORDS
from grading_ui.order import standing_of
from scoring.models import Essay, ModelVersion
from scoring.services.gradebooks import totals_to_convert
from scoring.services.insights import class_view, passages_shared

MOST_PASSAGES, PAGE_OF_MARKS = 30, 100


def detail(request: Request, pk: int) -> HttpResponse:
    coursework = own_coursework(request, pk)
    standing = standing_of(request, coursework)
    view, rows, shared = (
        class_view(coursework, standing),
        {row.id: row for row in standing.rows},
        passages_shared(coursework),
    )
    required = coursework.assignment.aims.required
    charts = {
        "essays": view.essays,
        "marks": view.marks,
        "suggested": view.suggested,
        "scale": totals_to_convert(coursework.assignment.rubric),
        "traits": view.traits,
        "missing": [
            [TEACHER_WORDS.get(label, label), count, label in required] for label, count in view.missing.items()
        ],
        "errors": view.errors,
    }
    page = {
        "coursework": coursework,
        "view": view,
        "charts": charts,
        "needs": [(need, [rows[pk] for pk in ids if pk in rows]) for need, ids in view.needs.items()],
        "shared": [(one, [rows[pk] for pk in one.essays if pk in rows]) for one in shared[:MOST_PASSAGES]],
        "more_shared": max(len(shared) - MOST_PASSAGES, 0),
    }
    return render(request, "assignments/insights.html", page)


def by_model(request: Request) -> HttpResponse:
    marked = Essay.objects.filter(coursework__school_class__teachers=request.user, mark__analysis__isnull=False)
    # Not filtered by version in the database: SQLite would then start from every analysis in the school.
    by_version = defaultdict(list)
    for pk, version in marked.order_by("-coursework", "id").values_list("id", "mark__analysis__model_version"):
        by_version[version].append(pk)
    versions = list(ModelVersion.objects.filter(pk__in=by_version).defer("hats", "report"))
    chosen = next((one for one in versions if str(one.pk) == request.GET.get("model")), next(iter(versions), None))
    listed = Paginator(by_version[chosen.pk] if chosen else [], PAGE_OF_MARKS).get_page(request.GET.get("page"))
    essays = (
        Essay.objects.filter(pk__in=listed.object_list)
        .select_related("student", "mark")
        .prefetch_related("mark__criteria", "coursework__school_class", "coursework__assignment__rubric__criteria")
        .defer("text", "mark__feedback")
    )
    counted = [(one, len(by_version[one.pk])) for one in versions]
    page = {"versions": counted, "chosen": chosen, "essays": essays.order_by("-coursework", "id"), "page": listed}
    return render(request, "classes/by_model.html", page)
