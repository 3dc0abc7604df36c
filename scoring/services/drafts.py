"""A student's essays for one assignment are drafts, in the order that they came."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from scoring.models import Coursework, Essay


def number_drafts(coursework: Coursework, students: Iterable[int | None]) -> None:
    """A text that the student has handed in before is no new draft, and is left out."""
    drafts, changed = defaultdict[int | None, list[Essay]](list), []
    for essay in coursework.essays.filter(student__in=set(students) - {None}).order_by("id"):
        earlier, before = drafts[essay.student_id], (essay.draft, essay.left_out)
        same = next((one for one in earlier if essay.text and is_same(one, essay)), None)
        essay.draft = len(earlier) + 1
        if same and not essay.mark_id and not essay.is_opened:
            essay.left_out = f"It has the same text as {same.file_name}."
        elif not essay.reason or essay.mark_id:
            earlier.append(essay)
        if (essay.draft, essay.left_out) != before:
            changed.append(essay)
    Essay.objects.bulk_update(changed, ["draft", "left_out"], batch_size=250)


def is_same(one: Essay, other: Essay) -> bool:
    return one.text == other.text or (one.aside_is_chosen and one.split.paragraphs == other.split.paragraphs)


def has_later_draft() -> Exists:
    later = Essay.objects.filter(coursework=OuterRef("coursework"), student=OuterRef("student"), id__gt=OuterRef("id"))
    return Exists(later.filter(reason=""))


def drafts_of(essay: Essay) -> QuerySet[Essay]:
    return essay.coursework.essays.filter(student__isnull=False, student=essay.student_id).order_by("id")
