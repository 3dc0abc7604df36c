"""Every file and every student of an assignment, each in exactly one place."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.db.models.functions import Left

from scoring.models import Coursework, Essay, Student
from scoring.services.overview import by_name


@dataclass(frozen=True)
class Account:
    to_confirm: list[Essay]
    refused: list[Essay]
    matched: list[Essay]
    left_out: list[Essay]
    missing: list[Student]
    excused: list[Student]

    @property
    def files(self) -> int:
        return len(self.to_confirm) + len(self.refused) + len(self.matched) + len(self.left_out)


def with_openings(essays: QuerySet[Essay]) -> list[Essay]:
    return list(by_name(essays).select_related("student").defer("text").annotate(opening=Left("text", 120)))


def without_work(coursework: Coursework, students: QuerySet[Student]) -> QuerySet[Student]:
    return students.exclude(pk__in=coursework.essays.filter(student__isnull=False).values("student"))


def missing_students(coursework: Coursework) -> QuerySet[Student]:
    return without_work(coursework, coursework.school_class.students.exclude(pk__in=coursework.excused.values("pk")))


def account(coursework: Coursework) -> Account:
    groups: dict[str, list[Essay]] = {name: [] for name in ("to_confirm", "refused", "matched", "left_out")}
    for essay in with_openings(Essay.with_left_out.filter(coursework=coursework)):
        if essay.left_out:
            groups["left_out"].append(essay)
            continue
        is_refused = essay.reason and essay.upload_id
        groups["to_confirm" if essay.is_to_confirm else "refused" if is_refused else "matched"].append(essay)
    return Account(
        **groups,
        missing=list(missing_students(coursework)),
        excused=list(without_work(coursework, coursework.excused.all())),
    )
