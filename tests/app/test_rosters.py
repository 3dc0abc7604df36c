import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.models import KnownId, Student
from tests import lms
from tests.app.school import Classroom
from tests.intake.builders import make_xlsx
from tests.lms import Pupil, saved

JOSE, ZOE = Pupil("José", "Muñoz", 1), Pupil("Zoë", "O'Neil", 2)
NAMES = [JOSE.name, ZOE.name]


@pytest.fixture
def empty(teacher):
    return Classroom(teacher, [])


def names():
    return [student.name for student in Student.objects.all()]


@pytest.mark.parametrize(
    "pasted",
    [
        "José Muñoz\n\n  Zoë   O'Neil ",
        "Muñoz, José\r\nO'Neil, Zoë",
        "1. José Muñoz\n2. Zoë O'Neil",
        "José\tMuñoz\t4417\nZoë\tO'Neil\t4418",
        "Surname,Name\nMuñoz,José\nO'Neil,Zoë",
        "Student\tID\n    Points Possible\t\nMuñoz, José\t1\nO'Neil, Zoë\t2\nStudent, Test\t3",
        "Name\nMuñoz, José\nO'Neil, Zoë",
        "Last name\tFirst name\nMuñoz\tJosé\nO'Neil\tZoë",
        '"Muñoz, José" <u1@school.test>; Zoë O\'Neil <u2@school.test>',
    ],
)
def test_a_pasted_list_twice(empty, pasted):
    for _ in range(2):
        empty.post("class", empty.school_class.pk, students=pasted)
        assert names() == NAMES


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.csv", lms.roster([JOSE, ZOE])),
        (
            "list.csv",
            saved([["English 8"], [], ["STUDENT NAME", "x"], ["Muñoz, José", ""], [], NAMES[1:]], "cp1252", ";"),
        ),
        ("list.csv", saved([[name] for name in NAMES], "utf-16")),
        ("list.csv", saved([["Muñoz, José"], ["O'Neil, Zoë"]])),
        ("list.xlsx", make_xlsx([["Student ID", "Name"], [4417, JOSE.name], [4418, ZOE.name]])),
        ("canvas.csv", lms.canvas_gradebook([JOSE, ZOE])),
        ("moodle.csv", lms.moodle_worksheet([JOSE, ZOE])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_from_a_file_twice(empty, name, content):
    for _ in range(2):
        empty.post("class", empty.school_class.pk, roster=SimpleUploadedFile(name, content))
        assert names() == NAMES


def test_lists_from_two_systems_meet_in_one_student(teacher):
    room = Classroom(teacher, ["jose munoz"])
    room.add_roster(lms.roster([JOSE]))
    room.add_roster(lms.canvas_gradebook([JOSE._replace(first="Pepe", last="Ruiz")]))
    assert {"school:u1", "canvas:1"} <= set(Student.objects.get().known_ids.values_list("key", flat=True))


def test_a_namesake_with_another_id_is_another_student(empty):
    empty.add_roster(lms.canvas_gradebook([JOSE]))
    empty.add_roster(lms.canvas_gradebook([JOSE._replace(number=9)]))
    assert names() == [JOSE.name] * 2


def test_namesakes_who_have_links_get_no_ids_by_guesswork(teacher, public):
    room = Classroom(teacher, [JOSE.name] * 2)
    room.post("links", room.school_class.pk)
    assert "asked which is which" in room.add_roster(lms.canvas_gradebook([JOSE, JOSE._replace(number=9)])).text
    assert (len(names()), KnownId.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved([["Name", "Email"], ["Ann Lee", "a@school.test"], ["Bo Ray", "A@school.test"]]), "have the same id"),
        (saved([["Name", "Email"], ["", "a@school.test"]]), "Row 2 has no name"),
        (saved([["Who", "Where"], ["Ann Lee", "8A"]]), "no header"),
        (lms.moodle_worksheet([JOSE], is_blind=True), "hides the students"),
    ],
    ids=range(4),
)
def test_a_list_that_cannot_be_trusted_adds_nobody(empty, content, cause):
    assert cause in empty.add_roster(content).text
    assert names() == []
