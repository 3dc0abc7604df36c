"""Where each essay of an assignment stands, in a fixed number of queries."""

from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, TextField
from django.db.models.functions import Coalesce, Lower

from ml.suggestion import Calibration
from scoring.models import Coursework, Essay, Job
from scoring.services.uploads import jobs_of


@dataclass(frozen=True)
class Row:
    id: int
    name: str | None
    source: str
    draft: int
    words: int
    suggested: float | None
    flags: list[str]
    reason: str
    mark: float | None
    state: str


@dataclass(frozen=True)
class Overview:
    rows: list[Row]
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
    def unnamed(self) -> int:
        return sum(row.name is None for row in self.rows)

    @property
    def marked(self) -> int:
        return sum(row.mark is not None for row in self.rows)

    @property
    def released(self) -> int:
        return sum(row.state in ("released", "changed") for row in self.rows)

    @property
    def first_to_mark(self) -> Row | None:
        return next((row for row in self.rows if row.state == "ready"), None)


def in_marking_order(essays: QuerySet[Essay]) -> QuerySet[Essay]:
    return essays.order_by(Lower(Coalesce("student__name", "source", output_field=TextField())), "id")


def with_counts(courseworks: QuerySet[Coursework]) -> QuerySet[Coursework]:
    return (
        courseworks.select_related("assignment")
        .annotate(
            essay_count=Count("essays"), marked_count=Count("essays__mark"), released_count=Count("essays__release")
        )
        .order_by("-id")
    )


def overview(coursework: Coursework) -> Overview:
    # Jobs are read first: one that finishes between the two queries then costs one more refresh, not a stale page.
    jobs = list(jobs_of(coursework).select_related("upload"))
    failures = {job.essay_id: job.failure for job in jobs if job.failure}
    scale = coursework.assignment.criterion.scale
    calibration, rows = Calibration.fit(scale), []
    essays = in_marking_order(coursework.essays.all()).values(
        *("id", "source", "draft", "words", "reason", "mark_id"),
        name=F("student__name"),
        quality=F("analysis__quality"),
        flags=F("analysis__flags"),
        declined=F("analysis__reason"),
        value=F("mark__criteria__value"),
        released=F("release__mark"),
    )
    for essay in essays:
        reason, quality = essay["reason"] or essay["declined"] or failures.get(essay["id"], ""), essay["quality"]
        if essay["released"]:
            state = "released" if essay["released"] == essay["mark_id"] else "changed"
        else:
            state = (
                "marked" if essay["mark_id"] else "unscored" if reason else "waiting" if quality is None else "ready"
            )
        suggested = None if quality is None else scale.nearest(calibration(quality))
        own = {key: essay[key] for key in ("id", "name", "source", "draft", "words")}
        rows.append(
            Row(**own, suggested=suggested, flags=essay["flags"] or [], reason=reason, mark=essay["value"], state=state)
        )
    return Overview(
        rows=rows,
        unread=sum(job.upload is not None and not job.failure for job in jobs),
        waiting=sum(job.essay_id is not None and not job.failure for job in jobs),
        failed_uploads=[job for job in jobs if job.upload and job.failure],
        can_retry=bool(failures),
    )
