"""Decides whose essay a file is. Anything short of certain is left for the teacher to confirm."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import PurePosixPath

from django.db import transaction
from django.db.models import Max, Q

from scoring.intake.documents import Document
from scoring.intake.formats import extension
from scoring.intake.heading import stated_name
from scoring.models import Coursework, Essay, Student, Upload
from scoring.models.people import NAME_LENGTH
from scoring.services import Refused
from scoring.services.classes import add_students

# Words that people add to a file's name, and that belong to nobody.
FILLER = frozenset(
    """assignment copy document draft essay essays final homework late of revised revision the untitled
    v version""".split()
)

BUNDLES = (".zip", ".rar", ".7z", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")  # named after no one student


def name_words(name: str) -> frozenset[str]:
    """Ignores order, case, accents and apostrophes: "O'Neil, Zoë" is "zoe oneil"."""
    kept = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in "'\u2019")
    return frozenset(re.findall(r"[^\W\d_]+|\d+", "".join(kept).casefold()))


@dataclass(frozen=True)
class Match:
    student: Student | None
    guess: str = ""


class Roster:
    def __init__(self, coursework: Coursework) -> None:
        self.students = [(student, name_words(student.name)) for student in coursework.school_class.students.all()]
        self.filler = FILLER | name_words(coursework.assignment.title)

    def named_in(self, text: str) -> list[Student]:
        words = name_words(text)
        return [student for student, name in self.students if name and name <= words]

    def match(self, document: Document, heading: list[str]) -> Match:
        path = PurePosixPath(document.path)
        # Folders above the one that names a student are the teacher's own: "Period 3/Ann Lee.docx".
        own_path = " ".join(dropwhile(lambda part: not self.named_in(part), [*path.parent.parts, path.stem]))
        label = document.student or (document.id if document.from_table else own_path)
        named, in_heading = self.named_in(label), self.named_in(" ".join(heading))
        candidates, stated = set(named + in_heading), stated_name(heading)
        if len(candidates) == 1:
            student = candidates.pop()
            certain = named and self.is_only_name(label, student) and name_words(stated) <= name_words(student.name)
            return Match(student) if certain else Match(None, student.name)
        if document.from_table:
            return Match(None, label[:NAME_LENGTH])
        if document.reason and extension(document.path) in BUNDLES:
            return Match(None)
        guesses = [stated, *map(self.without_filler, [path.stem, *reversed(path.parent.parts)])]
        return Match(None, next(filter(None, guesses), "")[:NAME_LENGTH])

    def without_filler(self, label: str) -> str:
        return " ".join(word for word in re.split(r"[_\s]+", label) if not name_words(word) <= self.filler)

    def is_only_name(self, label: str, student: Student) -> bool:
        """A further word may be part of another name: "Mary Ann Lee" need not be Ann Lee."""
        own = name_words(student.name)
        if own <= self.filler or any(own < name for _, name in self.students):
            return False
        further = name_words(label) - own
        # A lone number or first name is too easily matched by chance, so it has to be the whole label.
        return not further if len(own) == 1 else all(word in self.filler or word.isdigit() for word in further)


def unless_contested(match: Match, upload: Upload) -> Match:
    """Two essays under one name in one drop may be two students, only one of them on the list. Both are asked about."""
    if match.student is None:
        return match
    name = match.student.name
    dropped = upload.coursework.essays.filter(upload__drop=upload.drop, reason="")
    rivals = dropped.filter(Q(student=match.student) | Q(student=None, name_guess=name)).values_list("id", flat=True)
    if not rivals:
        return match
    # With no join, PostgreSQL checks again for a mark that is being saved at this moment.
    Essay.objects.filter(id__in=list(rivals), mark=None).update(student=None, name_guess=name, draft=1)
    return Match(None, name)


def next_draft(coursework: Coursework, student: Student | None) -> int:
    if student is None:
        return 1
    latest: int = coursework.essays.filter(student=student, reason="").aggregate(n=Max("draft", default=0))["n"]
    return latest + 1


@transaction.atomic
def assign_student(essay: Essay, student: Student | str | None) -> None:
    """`student` is one of the class, the name of a new one, or nobody yet."""
    essay = Essay.objects.select_for_update().get(pk=essay.pk)
    school_class = essay.coursework.school_class
    if essay.student == student:
        return
    if essay.release_id:
        raise Refused(f"{essay} can see this essay. Withdraw it before you give it to someone else.")
    if isinstance(student, str):
        [student] = add_students(school_class, [student])
    elif student and not school_class.students.filter(pk=student.pk).exists():
        raise Refused(f"That student is not in {school_class}.")
    Essay.objects.filter(pk=essay.pk).update(
        student=student, name_guess="", draft=next_draft(essay.coursework, student)
    )
