"""The screen that says whose each essay is."""

from collections import Counter
from dataclasses import dataclass

from django.http import QueryDict

from scoring.models import Essay, Student
from scoring.models.people import NAME_LENGTH
from scoring.services.matching import name_words


@dataclass
class NameRow:
    essay: Essay
    name: str
    answer: Student | str | None = None  # one of the class, a new student's name, or nothing yet
    error: str = ""


class NamesForm:
    """Each essay gets a typed name: a classmate's picks them, and any other adds a student."""

    def __init__(self, data: QueryDict | None, essays: list[Essay], students: list[Student]) -> None:
        namesakes = Counter(name_words(student.name) for student in students)
        self.labels = {
            student: f"{student} (#{student.pk})" if namesakes[name_words(student.name)] > 1 else student.name
            for student in students
        }
        self.rows = [
            NameRow(essay, self.labels[essay.student] if essay.student else essay.name_guess) for essay in essays
        ]
        self.is_bound = data is not None
        if data is None:
            return
        by_label = {name_words(label): student for student, label in self.labels.items()}
        for row in self.rows:
            row.name = " ".join(data.get(f"essay-{row.essay.pk}", "").replace("\0", "").split())
            row.answer = by_label.get(name_words(row.name), row.name) if row.name else None
        new = Counter(name_words(row.answer) for row in self.rows if isinstance(row.answer, str))
        for row in self.rows:
            if not isinstance(row.answer, str):
                continue
            if len(row.name) > NAME_LENGTH:
                row.error = f"A name can have at most {NAME_LENGTH} letters."
            elif namesakes[name_words(row.name)] > 1:
                row.error = "More than one student has this name. Pick one from the list."
            elif new[name_words(row.name)] > 1:
                row.error = "Another essay has this new name. Make the names differ, or confirm one draft first."

    def is_valid(self) -> bool:
        return self.is_bound and not any(row.error for row in self.rows)
