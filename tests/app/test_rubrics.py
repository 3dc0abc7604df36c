import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.models import Criterion, Rubric
from scoring.ready_rubrics import ready_rubrics
from tests.app.school import Classroom, make_user
from tests.essays import TASK, WEAK, table

FIELDS = ("name", "trait", "worth", "low", "high", "step", "is_percent", "levels", "descriptors")


def fields(criteria):
    return [[getattr(one, name) for name in FIELDS] for one in criteria]


def typed(page):
    """What the browser would send from the editor, untouched."""
    form = page.context["form"]
    data = {"name": form["name"].value()}
    for part in (form.criteria.management_form, *form.criteria):
        data |= {field.html_name: field.value() for field in part if field.value() is not None}
    for one in form.criteria:
        data |= {
            one.add_prefix(name): [getattr(row, name) for row in one.rows] for name in ("points", "label", "words")
        }
    return data


def save(room, name, /, *args, **changes):
    changes = {key if key in ("name", "keep_copy") else f"criteria-{key}": value for key, value in changes.items()}
    return room.client.post(
        room.get(name, *args).request["PATH_INFO"], typed(room.get(name, *args)) | changes, follow=True
    )


@pytest.mark.parametrize("key", ready_rubrics())
def test_a_ready_rubric_is_copied_whole(room, teacher, key):
    save(room, "ready-rubric", key)
    assert fields(teacher.rubrics.get().parts) == fields(ready_rubrics()[key][1])


def test_an_assignment_keeps_its_own_copy(room, teacher):
    save(room, "ready-rubric", "argument")
    mine = teacher.rubrics.get()
    room.edit(marking=f"own:{mine.pk}")
    save(room, "rubric", mine.pk, **{"0-name": "Renamed", "1-DELETE": "on"})
    assert [one.name for one in teacher.rubrics.get().parts] == ["Renamed", "Word choice", "Conventions"]
    room.post("delete-rubric", mine.pk)
    assert fields(room.criteria) == fields(ready_rubrics()["argument"][1])


def test_nobody_else_can_use_or_reach_a_teachers_rubric(room, teacher):
    save(room, "ready-rubric", "letters")
    mine, other = teacher.rubrics.get(), Classroom(make_user("other"))
    chosen = {"title": "T", "task": TASK, "kind": "argument", "grade": 8, "marking": f"own:{mine.pk}"}
    assert "not one of the available" in other.post("new-assignment", other.school_class.pk, **chosen).text
    save(other, "assignment-rubric", other.coursework.pk, **{"0-id": mine.parts[0].pk, "0-name": "Taken"})
    assert (Criterion.objects.get(rubric=mine).name, other.criteria[0].name) == ("Overall", "Taken")


@pytest.mark.parametrize(
    "change", [{"0-worth": 50}, {"1-DELETE": "on"}, {"0-label": list("abcd")}, {"0-points": [9, 3, 2, 1]}]
)
def test_once_there_are_marks_only_wording_and_traits_change(teacher, change):
    room = Classroom(teacher, rubric="argument")
    [essay] = room.upload({"Ann Lee.txt": WEAK})
    room.mark(essay, 1, 2, 3, 4)
    assert "cannot change now" in save(room, "assignment-rubric", room.coursework.pk, **change).text
    save(room, "assignment-rubric", room.coursework.pk, keep_copy="on", **{"0-name": "Thinking", "0-trait": ""})
    assert (room.criteria[0].name, room.suggestion(essay), room.overview.rows[0].mark) == ("Thinking", None, "55")
    assert fields(teacher.rubrics.get().parts) == fields(room.criteria)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"0-points": [4, 4, 2, 1]}, "each worth a different number"),
        ({"0-points": ["", 3, 2, 1]}, "needs its points"),
        ({"0-points": ["nan", 3, 2, 1]}, "needs its points"),
        ({"0-label": list("aabc")}, "a name of its own"),
        ({"0-name": "conventions"}, "a name of its own"),
        ({"0-marked_in": "points", "0-high": 3}, "outside 1 to 3"),
        ({"0-marked_in": "points", "0-step": 2}, "do not lead from"),
        ({"0-points": [0, -1, -2, -3]}, "below zero"),
        ({f"{i}-DELETE": "on" for i in range(4)}, "from 1 to 20 criteria"),
    ],
)
def test_an_impossible_rubric_is_refused_and_the_typing_is_kept(room, change, cause):
    page = save(room, "ready-rubric", "argument", name="Typed with care", **change).text
    assert cause in page
    assert "Typed with care" in page
    assert "the other side is answered" in page
    assert not Rubric.objects.exclude(owner=None).exists()


def test_an_imported_rubric_is_checked_first_and_tied_to_likely_traits(room, teacher):
    rows = [
        [name, "Best.", "Less."] for name in ("Grammar (x2)", "Use of evidence", "Accuracy of evidence", "<img src=x>")
    ]
    page = room.post("new-rubric", file=SimpleUploadedFile("Year 8.csv", table(rows, ["", "90-100%", "50-89%"])))
    assert "<img" not in page.text
    assert not teacher.rubrics.exists()
    assert "<img" not in room.post("new-rubric", **typed(page)).text
    rubric = teacher.rubrics.get(name="Year 8")
    assert [one.trait for one in rubric.parts] == ["conventions", "ideas", "", ""]
    assert fields(rubric.parts)[0][2:] == [200, 50, 100, 1, True, [], [[50, "Less."], [90, "Best."]]]
    assert "No rubric was found" in room.post("new-rubric", file=SimpleUploadedFile("x.csv", b"a,b\nc,d")).text
