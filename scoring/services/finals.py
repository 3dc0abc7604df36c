"""Where each student finally stands on an assignment: their latest draft, and its mark if it has one."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F

from scoring.intake.ids import in_words
from scoring.models import Coursework, Essay, Student


@dataclass(frozen=True)
class Final:
    student: Student | None
    essay: Essay | None
    has_earlier_mark: bool = False
    is_excused: bool = False

    @property
    def name(self) -> str:
        if self.student or not self.essay:
            return str(self.student)
        return in_words(self.essay.lms_id) if self.essay.lms_id and not self.essay.lms_name else self.essay.source

    @property
    def status(self) -> str:
        if self.essay and self.essay.mark:
            return "Held back" if self.essay.is_held else "Released" if self.essay.release_id else "Marked"
        if self.is_excused:
            return "Excused"
        return "Newer draft not marked" if self.has_earlier_mark else "Not marked" if self.essay else "Missing"


def finals(coursework: Coursework) -> list[Final]:
    """By name, and then the essays that have no student."""
    drafts, unnamed = defaultdict[int, list[Essay]](list), defaultdict[str | int, list[Essay]](list)
    essays = coursework.essays.select_related("mark").prefetch_related("mark__criteria").defer("text")
    essays = essays.exclude(upload__is_revision=True, reason__gt="", mark=None)  # the student was told so at once
    for essay in essays.annotate(drop=F("upload__drop")).order_by("id"):
        own = drafts[essay.student_id] if essay.student_id else unnamed[essay.lms_id or essay.pk]
        came_together = own and (own[-1].drop, own[-1].lms_attempt) == (essay.drop, essay.lms_attempt)  # type: ignore[attr-defined]
        if not (came_together and essay.reason and not essay.mark_id):  # a stray picture is no newer draft
            own.append(essay)
    excused = set(coursework.excused.all())
    groups: list[tuple[Student | None, list[Essay]]] = [
        (one, drafts[one.pk]) for one in coursework.school_class.students.all()
    ]
    return [
        Final(
            student, own[-1] if own else None, any(essay.mark_id for essay in own[:-1]), student in excused and not own
        )
        for student, own in groups + [(None, own) for own in unnamed.values()]
    ]
