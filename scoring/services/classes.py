"""Classes, their students, and the students' private links."""

import secrets
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction

from scoring.models import SchoolClass, Student, User
from scoring.services import Refused


@transaction.atomic
def add_students(school_class: SchoolClass, names: Iterable[str]) -> list[Student]:
    students = Student.objects.bulk_create(Student(name=" ".join(name.split())) for name in names)
    school_class.students.add(*students)
    return students


@transaction.atomic
def create_class(teacher: User, name: str, students: Iterable[str] = (), is_sample: bool = False) -> SchoolClass:
    school_class = SchoolClass.objects.create(name=name, is_sample=is_sample)
    school_class.teachers.add(teacher)
    add_students(school_class, students)
    return school_class


def rename_student(student: Student, name: str) -> None:
    Student.objects.filter(pk=student.pk).update(name=" ".join(name.split()))


@transaction.atomic
def remove_student(school_class: SchoolClass, student: Student) -> None:
    if student.essays.filter(coursework__school_class=school_class).exists():
        raise Refused(f"{student} has essays in this class, so they stay on its list.")
    school_class.students.remove(student)
    if not student.classes.exists():
        student.delete()


def links_are_offered() -> bool:
    return bool(settings.PUBLIC_URL)


@transaction.atomic
def create_links(students: Iterable[Student]) -> None:
    """Leaves links that exist as they are."""
    if not links_are_offered():
        raise Refused("This server has no address that students can reach. Print the feedback instead.")
    for student in students:
        Student.objects.filter(pk=student.pk, link_token=None).update(link_token=secrets.token_urlsafe(24))


def revoke_link(student: Student) -> None:
    Student.objects.filter(pk=student.pk).update(link_token=None)
