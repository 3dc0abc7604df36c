from collections.abc import Iterable

from django.db import transaction

from ml.suggestion import Scale
from scoring.jobs.queue import enqueue
from scoring.models import Assignment, Coursework, Criterion, Essay, Job, Rubric, SchoolClass, User
from scoring.services import Refused

SIX_POINT_DESCRIPTORS = [
    [1, "The writing makes a start on the task."],
    [2, "The writing has a main idea and a few details."],
    [3, "The main idea is clear, and some parts have details that support it."],
    [4, "The ideas come in a clear order, and most have details that support them."],
    [5, "The ideas are well supported and linked, in clear and varied sentences."],
    [6, "Every part is developed with well-chosen details, in exact and varied language."],
]


def scale_fields(scale: Scale) -> dict[str, object]:
    return {**vars(scale), "descriptors": SIX_POINT_DESCRIPTORS if scale.is_standard else []}


@transaction.atomic
def create_assignment(assignment: Assignment, scale: Scale, classes: Iterable[SchoolClass]) -> list[Coursework]:
    assignment.rubric = Rubric.objects.create(name="Holistic")
    Criterion.objects.create(rubric=assignment.rubric, name="Overall", **scale_fields(scale))
    assignment.save()
    return [Coursework.objects.create(assignment=assignment, school_class=one) for one in classes]


@transaction.atomic
def update_assignment(teacher: User, assignment: Assignment, scale: Scale) -> None:
    """A new task, passage or kind sends the essays to be analysed again. Marks and releases stay as they are."""
    stored = Assignment.objects.select_for_update().get(pk=assignment.pk)
    if scale != stored.criterion.scale:
        if stored.criterion.marks.exists():
            raise Refused("The scale cannot change now, because marks have been given on it.")
        Criterion.objects.filter(pk=stored.criterion.pk).update(**scale_fields(scale))
    assignment.save(update_fields=["title", "task", "passage", "kind", "grade"])
    if assignment.context != stored.context:
        essays = Essay.objects.filter(coursework__assignment=assignment, reason="")
        Job.objects.filter(essay__in=essays).delete()
        essays.update(analysis=None)
        enqueue(
            [Job(kind=Job.Kind.ANALYSE, owner=teacher, essay_id=id_) for id_ in essays.values_list("id", flat=True)]
        )
