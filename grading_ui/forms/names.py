"""The screen that says whose each essay is."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.http import QueryDict

from scoring.intake.ids import SCHOOL, in_words, kind_of
from scoring.models import Essay, Student
from scoring.models.people import NAME_LENGTH
from scoring.services.directory import Directory, name_words


@dataclass
class NameRow:
    essay: Essay
    name: str
    answer: Student | str | None = None  # one of the class, a new student's name, or nothing yet
    error: str = ""
    is_left_out: bool = False

    @property
    def writer(self) -> str | int:
        """The same for essays that the LMS says are one person's."""
        return self.essay.lms_id or (self.essay.name_guess and self.essay.lms_name) or self.essay.pk


class NamesForm:
    """Each essay gets a typed name: a classmate's picks them, and any other adds a student."""

    def __init__(self, data: QueryDict | None, essays: list[Essay], directory: Directory) -> None:
        students = list(directory.students.values())
        namesakes = Counter(name_words(student.name) for student in students)
        self.labels = {
            student: f"{student} (#{student.pk})" if namesakes[name_words(student.name)] > 1 else student.name
            for student in students
        }
        self.options = [
            (label, ", ".join(map(in_words, directory.ids.get(student, [])))) for student, label in self.labels.items()
        ]
        self.rows = [
            NameRow(essay, self.labels[essay.student] if essay.student else essay.name_guess) for essay in essays
        ]
        self.is_bound = data is not None
        if data is None:
            return
        by_label = {name_words(label): student for student, label in self.labels.items()}
        # An essay that arrived after the page was opened has not been looked at.
        self.rows = [row for row in self.rows if f"essay-{row.essay.pk}" in data]
        for row in self.rows:
            row.is_left_out = f"leave-{row.essay.pk}" in data
            row.name = " ".join(data.get(f"essay-{row.essay.pk}", "").replace("\0", "").split())
            row.answer = by_label.get(name_words(row.name), row.name) if row.name and not row.is_left_out else None
        alike = defaultdict(list)
        for row in self.rows:
            alike[name_words(row.answer) if isinstance(row.answer, str) else row.answer].append(row)
        for rows in (rows for answer, rows in alike.items() if answer is not None):
            for row in rows:
                row.answer = rows[0].answer  # one spelling of a new name
                row.error = error(row, rows, namesakes[name_words(row.name)])

    def is_valid(self) -> bool:
        return self.is_bound and not any(row.error for row in self.rows)


def error(row: NameRow, alike: list[NameRow], namesakes: int) -> str:
    ids = {one.essay.lms_id for one in alike if kind_of(one.essay.lms_id) not in ("", SCHOOL)}
    if len(row.name) > NAME_LENGTH:
        return f"A name can have at most {NAME_LENGTH} letters."
    if len(ids) > 1:
        return "Your LMS says that these are different people. Give each their own name."
    if isinstance(row.answer, str) and namesakes > 1:
        return "More than one student has this name. Pick one from the list."
    if isinstance(row.answer, str) and len({one.writer for one in alike}) > 1:
        return "Another essay has this new name. Make the names differ, or confirm one draft first."
    return ""
