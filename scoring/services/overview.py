"""Where each essay of an assignment stands, in a fixed number of queries."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Coalesce, Lower

from scoring.models import Assignment, Coursework, Criterion, CriterionMark, Essay, Job, Rubric, WorkingCopy
from scoring.services.drafts import has_later_draft
from scoring.services.standards import Standards, Suggestions, latest_marks, profiles_of, standards_of
from scoring.services.uploads import jobs_of

LEAST_DISAGREEMENT = 0.03  # of the scale, so that a point in a hundred is not one


@dataclass(frozen=True)
class Row:
    id: int
    name: str | None
    source: str
    draft: int
    words: int
    flags: list[str]
    reason: str
    state: str
    is_late: bool
    is_held: bool
    is_to_confirm: bool
    came_with: str
    is_unfinished: bool  # it has typing that is not yet in a mark
    is_unseen: bool  # its suggestion is hidden until it is marked
    suggestions: Suggestions
    values: dict[int, float]  # the teacher's, by criterion
    accepted: list[int]  # the criteria whose value was a suggestion
    first_mark: int | None
    rubric: Rubric

    @property
    def suggested(self) -> str:
        return self.rubric.label({pk: one.mark for pk, one in self.suggestions.items()}) if self.suggestions else ""

    @property
    def range(self) -> str:
        if not self.rubric.is_holistic or not self.suggestions:
            return ""
        [suggestion] = self.suggestions.values()
        return self.rubric.parts[0].between(*suggestion.range)

    @property
    def mark(self) -> str:
        return self.rubric.label(self.values) if self.values else ""

    @property
    def disagreements(self) -> list[tuple[Criterion, str, str]]:
        """Where the standard has moved away from an accepted suggestion: that mark, and today's."""
        return [
            (one, one.label(self.values[one.pk]), one.label(now.mark))
            for one in self.rubric.parts
            if one.pk in self.accepted and (now := self.suggestions.get(one.pk))
            if abs(now.mark - self.values[one.pk]) >= LEAST_DISAGREEMENT * one.scale.span
        ]

    @property
    def urgency(self) -> tuple[bool, bool, bool, float]:
        """Sorts first what most needs the teacher's eye."""
        doubt = fmean([one.doubt for one in self.suggestions.values()] or [0])
        return not self.is_unseen, self.state == "waiting", not (self.flags or self.reason), -doubt


@dataclass(frozen=True)
class Overview:
    assignment: Assignment
    rows: list[Row]  # by name
    standards: Standards
    unread: int  # uploads still to be opened
    waiting: int  # essays still to be analysed
    failed_uploads: list[Job]
    can_retry: bool

    @property
    def busy(self) -> bool:
        return bool(self.unread or self.waiting)

    @property
    def done(self) -> int:
        return len(self.rows) - self.waiting

    @property
    def expected(self) -> int:
        """An unopened upload counts as one essay."""
        return len(self.rows) + self.unread

    @property
    def to_confirm(self) -> int:
        return sum(row.is_to_confirm for row in self.rows)

    @property
    def released(self) -> int:
        return sum(row.state in ("released", "changed") for row in self.rows)

    @cached_property
    def marked(self) -> list[Row]:
        """In the order that they were first marked."""
        return sorted((row for row in self.rows if row.values), key=lambda row: row.first_mark or 0)

    @cached_property
    def to_review(self) -> list[Row]:
        """The unmarked: those chosen to set the standard, then the flagged or unscored, then the least sure."""
        unmarked = (row for row in self.rows if not row.values and row.state != "earlier")
        return sorted(unmarked, key=lambda row: row.urgency)

    @property
    def earlier(self) -> list[Row]:
        """Unmarked drafts that a later one has replaced."""
        return [row for row in self.rows if row.state == "earlier"]

    @property
    def ready(self) -> list[Row]:
        return [row for row in self.rows if row.state == "ready"]

    @property
    def unseen(self) -> list[Row]:
        return [row for row in self.rows if row.is_unseen]

    @property
    def disagreements(self) -> list[Row]:
        return [row for row in self.rows if row.disagreements]

    @property
    def strays(self) -> list[Row]:
        return [row for row in self.rows if row.id in self.standards.strays]

    @property
    def bulk_obstacle(self) -> str:
        """Why suggestions cannot be accepted unopened, or nothing."""
        if self.assignment.rubric.judged != self.assignment.rubric.parts:
            return "This rubric has a criterion that only you can mark."
        if self.assignment.kind == "narrative":
            return "No stories were among the training essays, so each needs your eye."
        if self.standards.provisional:
            return "Suggestions are provisional until you have marked five essays."
        if self.unseen:
            return "First mark the essays whose suggestions are hidden, since they will move the rest."
        return ""

    @property
    def acceptable(self) -> list[Row]:
        ready = [] if self.bulk_obstacle else self.ready
        return [row for row in ready if row.suggestions and not (row.flags or row.came_with or row.is_unfinished)]

    @property
    def acceptable_digest(self) -> str:
        """Tells whether the suggestions are still those that the teacher was shown."""
        shown = sorted((row.id, [one.mark for one in row.suggestions.values()]) for row in self.acceptable)
        return hashlib.sha256(str(shown).encode()).hexdigest()


def by_name(essays: QuerySet[Essay]) -> QuerySet[Essay]:
    return essays.order_by(Lower(Coalesce("student__name", "source", output_field=TextField())), "id")


def with_counts(courseworks: QuerySet[Coursework]) -> QuerySet[Coursework]:
    return (
        courseworks.select_related("assignment")
        .annotate(
            essay_count=Count("essays", filter=Q(essays__left_out="")),
            marked_count=Count("essays__mark"),
            released_count=Count("essays__release"),
        )
        .order_by("-id")
    )


def alias(essay: int) -> str:
    return f"Essay {essay}"


def overview(coursework: Coursework, hides_names: bool = False) -> Overview:
    # Jobs are read first: one that finishes between the queries then costs one more refresh, not a stale page.
    jobs = list(jobs_of(coursework).select_related("upload"))
    failures = {job.essay_id: job.failure for job in jobs if job.failure}
    assignment = coursework.assignment
    values, accepted = defaultdict[int, dict[int, float]](dict), defaultdict[int, list[int]](list)
    profiles = profiles_of(coursework.essays.all(), assignment.context.family)
    standards = standards_of(assignment, profiles)
    suggestions = standards.suggest(profiles)
    marks = latest_marks().filter(mark__essay__coursework=coursework)
    for pk, criterion, value, origin in marks.values_list("mark__essay", "criterion", "value", "origin"):
        values[pk][criterion] = value
        accepted[pk] += [criterion] * (origin == CriterionMark.Origin.ACCEPTED)
    first_marks = dict(coursework.essays.values_list("id").annotate(Min("marks")))

    rows = []
    for essay in by_name(coursework.essays.all()).values(
        *("id", "source", "draft", "words", "reason", "mark_id", "hides_suggestion"),
        *("is_late", "is_held", "came_with"),
        is_replaced=has_later_draft(),
        is_unfinished=Exists(WorkingCopy.objects.filter(essay=OuterRef("id"))),
        name=F("student__name"),
        flags=F("analysis__flags"),
        declined=F("analysis__reason"),
        released=F("release__mark"),
    ):
        pk = essay["id"]
        reason = essay["reason"] or essay["declined"] or failures.get(pk, "")
        if essay["released"]:
            state = "released" if essay["released"] == essay["mark_id"] else "changed"
        elif essay["is_replaced"] and not values[pk]:
            state = "earlier"
        else:
            state = "marked" if values[pk] else "unscored" if reason else "ready" if pk in profiles else "waiting"
        is_unseen = essay["hides_suggestion"] and not values[pk] and state != "earlier"
        is_to_confirm = essay["name"] is None or bool(essay["came_with"])
        if hides_names:
            essay.update(name=alias(pk), source=alias(pk))
        rows.append(
            Row(
                **{key: essay[key] for key in ("id", "name", "source", "draft", "words")},
                **{key: essay[key] for key in ("is_late", "is_held", "came_with", "is_unfinished")},
                is_to_confirm=is_to_confirm,
                flags=essay["flags"] or [],
                reason=reason,
                state=state,
                is_unseen=is_unseen,
                suggestions={} if is_unseen else suggestions.get(pk, {}),
                values=values[pk],
                accepted=accepted[pk],
                first_mark=first_marks.get(pk),
                rubric=assignment.rubric,
            )
        )
    if hides_names:  # the order of the names, or of the upload, would give them away
        rows.sort(key=lambda row: hashlib.sha256(row.source.encode()).digest())
    return Overview(
        assignment=assignment,
        rows=rows,
        standards=standards,
        unread=sum(job.upload is not None and not job.failure for job in jobs),
        waiting=sum(job.essay_id is not None and not job.failure for job in jobs),
        failed_uploads=[job for job in jobs if job.upload and job.failure],
        can_retry=bool(failures),
    )
