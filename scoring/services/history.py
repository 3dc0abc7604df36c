"""One essay's marks and releases, told as what changed."""

from dataclasses import dataclass
from datetime import datetime

from ml.feedback.advice import Feedback
from scoring.models import Essay, Mark, Release
from scoring.services.marks import stored_feedback


@dataclass(frozen=True)
class Event:
    at: datetime
    teacher: str
    what: str
    comment: str = ""
    feedback: Feedback | None = None


def describe_mark(mark: Mark, before: Mark | None) -> str:
    now = mark.overall
    if before is None:
        if now.suggested is None:
            return f"Gave {now}, with no suggestion"
        return (
            f"Accepted the suggested {now}"
            if now.value == now.suggested
            else f"Gave {now} in place of the suggested {now.suggested:g}"
        )
    changes = [
        f"changed the mark from {before.overall} to {now}" * (now.value != before.overall.value),
        "edited the comment" * (mark.comment != before.comment),
        "edited the feedback" * (mark.feedback != before.feedback),
        ("withheld the mark" if mark.withheld else "allowed the mark to be shown") * (mark.withheld != before.withheld),
    ]
    return ", ".join(filter(None, changes)).capitalize() or "Saved the mark again"


def describe_release(release: Release) -> str:
    if release.mark_id is None:
        return "Withdrew the feedback"
    return "Released the feedback and mark" if release.shows_mark else "Released the feedback without the mark"


def history(essay: Essay) -> list[Event]:
    """Newest first."""
    marks = list(essay.marks.select_related("teacher").prefetch_related("criteria").order_by("id"))
    events = [
        Event(mark.created_at, mark.teacher.name, describe_mark(mark, before), mark.comment, stored_feedback(mark))
        for mark, before in zip(marks, [None, *marks], strict=False)
    ]
    events += [
        Event(r.created_at, r.teacher.name, describe_release(r)) for r in essay.releases.select_related("teacher")
    ]
    return sorted(events, key=lambda event: event.at, reverse=True)
