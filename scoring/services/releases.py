"""The only code that decides what a student can see."""

from django.db import transaction
from django.db.models import F, QuerySet

from scoring.models import Coursework, Essay, Release, User
from scoring.services import Refused


def released() -> QuerySet[Essay]:
    return (
        Essay.objects.exclude(release=None)
        .select_related("student", "coursework__assignment__rubric", "release__mark__analysis")
        .prefetch_related("release__mark__criteria", "coursework__assignment__rubric__criteria")
    )


@transaction.atomic
def release(teacher: User, essay: Essay, shows_mark: bool) -> None:
    essay = Essay.objects.select_for_update().get(pk=essay.pk)
    if essay.mark is None:
        raise Refused("Save a mark before you release this essay.")
    if essay.student is None:
        raise Refused("Say whose essay this is before you release it.")
    shows_mark = shows_mark and not essay.mark.withheld
    row = Release.objects.create(essay=essay, teacher=teacher, mark=essay.mark, shows_mark=shows_mark)
    Essay.objects.filter(pk=essay.pk).update(release=row)


@transaction.atomic
def withdraw(teacher: User, essay: Essay) -> None:
    if Essay.objects.filter(pk=essay.pk).exclude(release=None).update(release=None):
        Release.objects.create(essay=essay, teacher=teacher, mark=None)


def ready_to_release(coursework: Coursework) -> QuerySet[Essay]:
    """Marked, named and never released, or changed since. One that was withdrawn is released only by itself."""
    essays = coursework.essays.exclude(mark=None).exclude(student=None)
    return essays.filter(pk__in=essays.filter(releases=None)) | essays.filter(mark__gt=F("release__mark"))


@transaction.atomic
def release_marked(teacher: User, coursework: Coursework, shows_mark: bool) -> int:
    essays = list(ready_to_release(coursework))
    for essay in essays:
        release(teacher, essay, shows_mark)
    return len(essays)


def mark_is_withheld(essay: Essay) -> bool:
    """By the teacher's latest word on this essay: its last save, or a release of that."""
    if essay.mark is None:
        return False
    last = essay.releases.filter(mark=essay.mark).order_by("id").last()
    return not last.shows_mark if last else essay.mark.withheld
