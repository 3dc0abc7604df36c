"""One essay's marks and releases, told as what changed."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.text import capfirst

from ml.feedback.advice import Feedback
from scoring.models import Essay, Mark, Release, Rubric
from scoring.services.marks import stored_feedback


@dataclass(frozen=True)
class Event:
    at: datetime
    teacher: str
    what: str
    comment: str = ""
    feedback: Feedback | None = None
    remarks: tuple[str, ...] = ()


def describe_first_mark(mark: Mark, rubric: Rubric) -> str:
    given = rubric.label(mark.values)
    shown = {pk: one.suggested for pk, one in mark.by_criterion.items() if one.suggested is not None}
    changed = [one for one in rubric.parts if shown.get(one.pk, mark.values[one.pk]) != mark.values[one.pk]]
    if not shown:
        return f"Gave {given}, with no suggestion shown"
    if rubric.is_holistic and changed:
        return f"Gave {given} in place of the suggested {rubric.label(shown)}"
    if changed:
        return f"Gave {given}, changing the suggestion for {', '.join(map(str, changed))}"
    if shown != mark.values:
        return f"Gave {given}, accepting each suggestion"
    return f"Accepted the suggested {given}" + ", with the rest of the class" * mark.in_bulk


def describe_change(mark: Mark, before: Mark, rubric: Rubric) -> str:
    changes = [
        *(
            f"changed {'the mark' if rubric.is_holistic else one} "
            f"from {one.label(before.values[one.pk])} to {one.label(mark.values[one.pk])}"
            for one in rubric.parts
            if mark.values[one.pk] != before.values[one.pk]
        ),
        "relabelled parts" * (mark.relabelled != before.relabelled),
        "edited the comments on the text" * (mark.remarks != before.remarks),
        "edited the notes" * (mark.edited_notes != before.edited_notes),
        "edited the comment" * (mark.comment != before.comment),
        "edited the feedback" * (mark.feedback != before.feedback),
        ("withheld the mark" if mark.withheld else "allowed the mark to be shown") * (mark.withheld != before.withheld),
    ]
    return capfirst(", ".join(filter(None, changes))) or "Saved the mark again"


def describe_release(release: Release) -> str:
    if release.mark_id is None:
        return "Withdrew the feedback"
    return "Released the feedback and mark" if release.shows_mark else "Released the feedback without the mark"


def history(essay: Essay) -> list[Event]:
    """Newest first."""
    marks = list(essay.marks.select_related("teacher").prefetch_related("criteria").order_by("id"))
    rubric, events = essay.coursework.assignment.rubric, []
    for mark, before in zip(marks, [None, *marks], strict=False):
        what = describe_change(mark, before, rubric) if before else describe_first_mark(mark, rubric)
        remarks = tuple(remark.text for remark in mark.overlay.remarks)
        events.append(Event(mark.created_at, mark.teacher.name, what, mark.comment, stored_feedback(mark), remarks))
    events += [
        Event(r.created_at, r.teacher.name, describe_release(r)) for r in essay.releases.select_related("teacher")
    ]
    return sorted(events, key=lambda event: event.at, reverse=True)
