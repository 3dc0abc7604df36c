import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.conversion import Conversion
from scoring.models import Gradebook, Student
from tests import lms
from tests.app.school import Classroom, rows_of
from tests.essays import ESSAYS
from tests.intake.builders import make_zip
from tests.lms import CANVAS_COLUMN, CANVAS_IDENTITY, Work, download

pytestmark = pytest.mark.usefixtures("class_analyses")
CLASS = A, B, C = lms.pupils(3)
WORKS = [Work(pupil, "e.txt", text.encode()) for pupil, text in zip(CLASS, ESSAYS, strict=False)]


def from_lms(teacher, export, layout, **options):
    room = Classroom(teacher, [], **options)
    room.add_roster(export)
    essays = room.upload(download(layout, WORKS))
    room.load_gradebook(export)
    return room, essays


def obstacles(room):
    return {line.final.name: line.obstacle for line in room.filling.stopped}


def test_canvas_gets_its_own_rows_with_one_column(teacher):
    room, (a, b, c) = from_lms(teacher, lms.canvas_gradebook(CLASS, grades={A: "2.00"}), lms.canvas)
    room.mark(a, 5)
    room.mark(b, 3)
    room.post("hold", b.pk, hold="")
    room.post("entry", room.coursework.pk, leave=c.pk)
    room.post("entry", room.coursework.pk, excuse=c.student_id)
    assert [line.replaces for line in room.filling.written] == ["2.00", ""]
    assert room.filled() == [
        [*CANVAS_IDENTITY, CANVAS_COLUMN],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "6.00"],
        ["Aaaa, Pupil", "4000", "S4000", "u4000", "8A", "5"],
        ["Aaac, Pupil", "4002", "S4002", "u4002", "8A", "EX"],
    ]


def test_canvas_cells_that_must_not_be_overwritten(teacher):
    room, (a, b, c) = from_lms(teacher, lms.canvas_gradebook(CLASS, grades={A: "EX", B: "N/A", C: "4"}), lms.canvas)
    room.mark(a, 5)
    room.mark(b, 5)
    room.post("entry", room.coursework.pk, leave=c.pk)
    room.post("entry", room.coursework.pk, excuse=c.student_id)
    assert list(obstacles(room)) == [A.name, B.name, C.name]
    assert "nothing to write" in room.post("filled-gradebook", room.coursework.pk).text


def test_a_column_is_never_guessed(teacher):
    room, _ = from_lms(teacher, lms.canvas_gradebook(CLASS).replace(b"Cleaning", b"Essay 2"), lms.canvas)
    assert room.filling.column == ""
    assert "Choose one of" in room.post("change-gradebook", room.coursework.pk, column="Current Score").text
    room.post("change-gradebook", room.coursework.pk, column="Quiz 1 (811)")
    assert (room.filling.maximum, room.filling.needs_conversion) == (10, True)


def test_moodle_keeps_its_comments_and_dates_and_gets_only_released_feedback(teacher):
    date = "Tuesday, 7 October 2025, 8:00 PM"
    changes = {
        B: {"Feedback comments": "- See me.", "Last modified (grade)": date},
        C: {"Status": "Draft (not submitted)"},
    }
    room, (a, b, c) = from_lms(teacher, lms.moodle_worksheet(CLASS, changes=changes), lms.moodle)
    room.mark(a, 4, then="release", comment='Use <b> less.\nA\\"B')
    room.mark(b, 3, then="release", comment="From here.")
    room.mark(c, 2, comment="Not released.")
    header, *rows = room.filled(feedback="on")
    first, second, third = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["Identifier"], first["Grade"], first["Last modified (grade)"]) == ("Participant 11000", "4", "-")
    assert "<p>Use &lt;b&gt; less.</p><p>A&#92;&quot;B</p>" in first["Feedback comments"]
    assert (second["Feedback comments"], second["Last modified (grade)"]) == ("- See me.", date)
    assert (third["Grade"], third["Feedback comments"]) == ("2", "")
    assert "Feedback comments" not in room.filled()[0]
    assert "Not submitted in Moodle" in room.get("gradebook", room.coursework.pk).text


def test_blind_marking_in_moodle_needs_no_names(room):
    files = {f"Teilnehmer_{work.by.participant}_assignsubmission_file/e.txt": work.content for work in WORKS}
    room.mark(room.upload({"d.zip": make_zip(files)})[1], 5)
    room.load_gradebook(lms.moodle_worksheet(CLASS, is_blind=True))
    assert [(row[0], row[2]) for row in room.filled()[1:]] == [("Participant 11001", "5")]


def test_a_groups_number_does_not_send_a_mark_to_the_participant_with_that_number(teacher):
    room = Classroom(teacher, ["Ann Lee"])
    [essay] = room.upload({"d.zip": make_zip({"Blue_11000_assignsubmission_file/e.txt": WORKS[0].content})})
    room.confirm({essay: "Ann Lee"})
    room.mark(essay, 5)
    room.load_gradebook(lms.moodle_worksheet([A, lms.Pupil("Ann", "Lee", 1)]))
    assert room.filling.written == []
    [(ann, label)] = room.filling.unmatched
    room.post("change-gradebook", room.coursework.pk, **{f"student-{ann.pk}": label})
    assert [row[0] for row in room.filled()[1:]] == ["Participant 7001"]


def test_a_row_is_matched_by_name_only_once_the_teacher_confirms(teacher):
    room = Classroom(teacher, [A.name, B.name, B.name])
    for student in Student.objects.all():
        room.mark(room.post("entry", room.coursework.pk, paper=student.pk).context["essay"], 4)
    room.load_gradebook(lms.canvas_gradebook([A, B, B._replace(number=5)]))
    assert room.filling.written == []
    (a, offered), (b, none), (other_b, _) = room.filling.unmatched
    assert (offered, none) == ("Pupil Aaaa (Canvas 4000, s4000)", "")
    twice = {f"student-{b.pk}": offered, f"student-{other_b.pk}": offered}
    assert "the same row" in room.post("change-gradebook", room.coursework.pk, **twice).text
    room.post("change-gradebook", room.coursework.pk, **{f"student-{a.pk}": offered})
    assert [row[1] for row in room.filled()[3:]] == ["4000"]


def test_marks_go_to_a_moodle_scale_as_the_teacher_says(teacher):
    room, (a, *_) = from_lms(teacher, lms.moodle_worksheet(CLASS, scale=["Not yet", "Met"]), lms.moodle)
    room.mark(a, 4)
    room.convert(*["Not yet"] * 3, *["Met"] * 3)
    assert room.filled()[1][4] == "Met"


def test_a_new_maximum_in_the_lms_needs_a_new_conversion(teacher):
    room, (a, *_) = from_lms(teacher, lms.canvas_gradebook(CLASS, "20"), lms.canvas, rubric="argument")
    room.mark(a, *(criterion.high for criterion in room.criteria))
    assert "cannot be worth fewer" in room.convert(20, 10).text
    room.convert()
    assert room.filled()[3][-1] == "20"
    room.load_gradebook(lms.canvas_gradebook(CLASS, "50"))
    assert "nothing to write" in room.post("filled-gradebook", room.coursework.pk).text


def test_what_is_not_an_export_is_refused_and_an_export_can_be_deleted(room):
    assert "neither a Canvas" in room.load_gradebook(lms.roster(CLASS)).text
    room.load_gradebook(lms.canvas_gradebook(CLASS))
    assert Gradebook.objects.exists()
    room.post("change-gradebook", room.coursework.pk, forget="")
    assert not Gradebook.objects.exists()


def test_plain_tables_have_every_student_and_no_formula(teacher):
    room = Classroom(teacher, ["=1+1", "Bo Ray"])
    essay = room.post("entry", room.coursework.pk, paper=Student.objects.first().pk).context["essay"]
    room.mark(essay, 4, comment="@SUM(A1)", private_note="Only mine.")
    assert rows_of(room.get("marks-csv", room.coursework.pk)) == [
        ["Student", "Ids", "Status", "Draft", "Late", "Points", "Mark", "Comment"],
        ["'=1+1", "", "Marked", "1", "", "4", "4", "'@SUM(A1)"],
        ["Bo Ray", "", "Missing", "", "", "", "", ""],
    ]
    row = openpyxl.load_workbook(io.BytesIO(room.get("marks-xlsx", room.coursework.pk).getvalue())).active[2]
    assert [(row[i].value, row[i].data_type) for i in (0, 5, 7)] == [("=1+1", "s"), (4, "n"), ("@SUM(A1)", "s")]


@given(st.lists(st.integers(0, 100), min_size=2, max_size=8).map(sorted), st.floats(0, 1), st.floats(0, 1))
def test_a_conversion_keeps_its_steps_and_the_order_of_marks(points, one, other):
    conversion = Conversion([list(step) for step in enumerate(points)], 100)
    assert [conversion.of(total) for total in range(len(points))] == list(map(str, points))
    lower, higher = (float(conversion.of(share * (len(points) - 1))) for share in sorted([one, other]))
    assert points[0] <= lower <= higher <= points[-1]


def test_an_id_that_a_spreadsheet_has_rounded_is_refused(room):
    assert "Row 4 has the id" in room.load_gradebook(lms.canvas_gradebook([A._replace(number="1.2E+16"), B])).text


def test_an_assignment_worth_nothing_says_so(room):
    assert "worth 0 points" in room.load_gradebook(lms.canvas_gradebook(CLASS, "0.00")).text


def test_a_mark_on_a_row_with_another_name_is_pointed_out(room):
    room.mark(essay := room.upload({"Ann Lee.txt": ESSAYS[0]})[0], 4)
    room.load_gradebook(lms.canvas_gradebook([A]))
    room.post(
        "change-gradebook", room.coursework.pk, **{f"student-{essay.student_id}": "Pupil Aaaa (Canvas 4000, s4000)"}
    )
    assert "On the row of Pupil Aaaa" in room.get("gradebook", room.coursework.pk).text


def test_a_marked_photo_counts_beside_its_other_pages_and_work_ends_an_excusal(teacher):
    room = Classroom(teacher, [])
    room.add_roster(lms.canvas_gradebook([A]))
    room.load_gradebook(lms.canvas_gradebook([A]))
    room.post("entry", room.coursework.pk, excuse=Student.objects.get().pk)
    first, _ = room.upload(download(lms.canvas, [Work(A, f"page{n}.jpg", b"x") for n in (1, 2)]))
    assert (room.account.excused, room.filling.lines) == ([], [])
    room.mark(first, 4)
    assert room.filled()[3][-1] == "4"
