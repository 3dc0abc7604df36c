"""Faults that users of similar tools have reported. Lost typing is in tests/system/test_week.py, in a browser."""

import io
import zipfile

import pytest

from ml.scale import Scale
from scoring.jobs import analysing
from scoring.jobs.queue import SCORING
from scoring.jobs.runner import run_jobs
from scoring.models import Essay, ModelVersion, Promotion, Student
from scoring.services.bundles import installed_bundle
from tests import lms
from tests.app.school import Classroom, rows_of, student_page
from tests.essays import ESSAYS, MIDDLING, STRONG, TASK, WEAK
from tests.intake.builders import draw_pdf, make_docx, make_zip
from tests.lms import Pupil, Work, download
from tests.models.gaming import NONSENSE, OFF_TOPIC, RESTATES

pytestmark = pytest.mark.usefixtures("class_analyses")
LOCKED_DOCX = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le")


def canvas_class(teacher, pupils, possible="6.00", **options):
    room = Classroom(teacher, [], **options)
    room.add_roster(export := lms.canvas_gradebook(pupils, possible))
    room.load_gradebook(export)
    works = [Work(pupil, "e.txt", ESSAYS[i % 12].encode()) for i, pupil in enumerate(pupils)]
    return room, room.upload(download(lms.canvas, works)), works


def promote_another_model(admin):
    hats = installed_bundle().read("hats.json")
    version = ModelVersion.objects.create(bundle=installed_bundle().id, is_retrained=True, hats=hats)
    Promotion.objects.create(version=version, admin=admin)
    return version


def accept_in_bulk(room):
    room.post("accept", room.coursework.pk, digest=room.overview.acceptable_digest)
    return set(room.coursework.essays.filter(mark__in_bulk=True))


def test_scoring_again_never_wipes_the_teachers_mark(teacher, admin):
    room, [essay], works = canvas_class(teacher, lms.pupils(1))
    room.edit(task=f"{TASK} Give examples.")  # this job is slow, and ends after the override
    room.mark(essay, 1, comment="Mine.")
    for again in (
        lambda: run_jobs(SCORING),
        lambda: (promote_another_model(admin), room.edit(task=TASK), run_jobs(SCORING)),
        lambda: room.upload(download(lms.canvas, works)),
    ):
        again()
        assert [(row.mark, bool(row.suggested)) for row in room.overview.rows] == [("1", True)]
        assert room.form(essay)["comment"] == "Mine."


def test_namesakes_stay_apart(teacher, public):
    sams = [Pupil("Sam", "Roe", 11), Pupil("Sam", "Roe", 12)]
    room, essays, _ = canvas_class(teacher, sams)
    for essay, mark in zip(essays, (2, 5), strict=True):
        room.mark(essay, mark, then="release", comment=f"Worth {mark}.")
    assert [list(student_page(room.link(essay)).context["essays"]) for essay in essays] == [essays[:1], essays[1:]]
    assert [(row[1], row[-1]) for row in room.filled()[3:]] == [("11", "2"), ("12", "5")]
    archive = zipfile.ZipFile(io.BytesIO(room.get("feedback-zip", room.coursework.pk).getvalue()))
    assert b"Worth 2." in archive.read("roesam_11_90000_feedback.txt")
    assert b"Worth 5." in archive.read("roesam_12_90001_feedback.txt")
    [by_name_only] = room.upload({"Sam Roe.txt": STRONG})
    assert room.account.to_confirm == [by_name_only]


def test_unmarked_students_get_no_row_and_a_zero_is_written(teacher):
    room, essays, _ = canvas_class(teacher, lms.pupils(30), "4", scale=Scale(0, 4))
    for essay, mark in zip(essays[3::6], range(5), strict=True):
        room.mark(essay, mark)
    header, _, _, *rows = room.filled()
    assert header == [*lms.CANVAS_IDENTITY, lms.CANVAS_COLUMN]
    assert [(row[1], row[-1]) for row in rows] == [(str(4003 + 6 * mark), str(mark)) for mark in range(5)]


def test_marks_that_would_be_dropped_are_stopped_and_those_that_were_are_named(teacher):
    pupils = a, b, c = lms.pupils(3)
    room, essays, _ = canvas_class(teacher, pupils, "20")
    for essay, mark in zip(essays, (6, 4, 3), strict=True):
        room.mark(essay, mark)

    def stopped():
        page = room.get("gradebook", room.coursework.pk)
        assert all(line.final.name in page.text for line in page.context["filling"].stopped)
        return {line.final.name: line.obstacle for line in page.context["filling"].stopped}

    room.convert(5, 8, 12, 15, 18, 22)
    assert stopped() == {a.name: "22 is outside the gradebook's 0 to 20."}
    assert len(room.filled()[3:]) == 2
    room.load_gradebook(lms.canvas_gradebook(pupils, "20", {b: "15.00"}))
    assert room.filling.not_arrived == [(c.name, "12", "")]

    room.post("change-gradebook", room.coursework.pk, unconvert="")
    logins = {pupil: {"Email address": pupil.login} for pupil in pupils}
    logins[b] |= {"Grade can be changed": "No"}
    room.load_gradebook(lms.moodle_worksheet(pupils, scale=["3", "4", "5"], changes=logins))
    assert stopped() == {a.name: "“6” is not on Moodle's scale: 3, 4, 5.", b.name: "Moodle has locked this grade."}
    assert [row[1] for row in room.filled()[1:]] == [c.name]


def test_the_teachers_conversion_is_the_same_everywhere(teacher, public):
    room, [essay], _ = canvas_class(teacher, lms.pupils(1), "20.00")
    room.mark(essay, 4, then="release")
    assert "nothing to write" in room.post("filled-gradebook", room.coursework.pk).text
    room.convert(10, 12, 14, 16.5, 18, 20)
    assert "16.5 out of 20" in room.get("essay", essay.pk).text
    assert "16.5 out of 20" in student_page(room.link(essay), essay).text
    assert room.filled()[3][-1] == rows_of(room.get("marks-csv", room.coursework.pk))[1][-2] == "16.5"


def test_nothing_unreleased_reaches_a_student_by_any_way(teacher, public):
    room, [essay], _ = canvas_class(teacher, lms.pupils(1))
    token, pk = room.link(essay), room.coursework.pk
    room.edit(allows_revisions="on")

    def everything():
        archive = zipfile.ZipFile(io.BytesIO(room.get("feedback-zip", pk).getvalue()))
        pages = [student_page(token, essay, name) for name in ("student-feedback", "student-revise", "student-changes")]
        pages += [student_page(token), room.get("print", pk), room.get("feedback-text", pk)]
        return "".join([*(page.text for page in pages), *(archive.read(name).decode() for name in archive.namelist())])

    room.mark(essay, 5, comment="Approved words.", private_note="Private words.")
    assert "words." not in everything().replace(ESSAYS[0], "")
    room.release()
    room.mark(essay, 2, comment="Later words.")
    room.post("keep", essay.pk, **room.form(essay) | {"comment": "Half-typed words."})
    assert everything().count("Approved words.") == 4
    assert not any(words in everything() for words in ("Later words", "Half-typed", "Private words", "2 out of 6"))
    room.post("withdraw-class", pk)
    assert "Approved words." not in everything()
    assert "out of 6" not in everything()


def test_odd_files_do_not_block_the_rest(room):
    files = {f"{n}.txt": ESSAYS[n % 12] for n in range(26)}
    files |= {name: make_docx(WEAK.split("\n\n")) for name in ("why?.docx", f"{'n' * 195}.docx")}
    room.upload(files | {"locked.docx": LOCKED_DOCX, "scan.pdf": draw_pdf([b"0 0 500 700 re f"])})
    assert len(room.overview.ready) == 28
    reasons = {row.source: row.reason for row in room.overview.rows if row.reason}
    assert reasons.keys() == {"locked.docx", "scan.pdf"}
    assert "without the password" in reasons["locked.docx"]
    assert "typed file" in reasons["scan.pdf"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize(("delimiter", "possible"), [(",", "20.00"), (";", "20,00")])
def test_accents_and_decimals_survive_any_way_of_saving(teacher, encoding, delimiter, possible):
    pupils = jose, zoe = [Pupil("José", "Muñoz", 11), Pupil("Zoë", "O'Neil", 12)]
    room, saving = Classroom(teacher, [], scale=Scale(0, 20, 0.5)), {"encoding": encoding, "delimiter": delimiter}
    room.add_roster(export := lms.canvas_gradebook(pupils, possible, **saving))
    assert [student.name for student in Student.objects.all()] == [jose.name, zoe.name]
    for student, mark in zip(Student.objects.all(), (13.5, 7), strict=True):
        room.mark(room.post("entry", room.coursework.pk, paper=student.pk).context["essay"], mark)
    room.load_gradebook(export)
    assert [(row[0], row[-1]) for row in room.filled()[3:]] == [("Muñoz, José", "13.5"), ("O'Neil, Zoë", "7")]
    arrived = {jose: f"13{possible[2]}50", zoe: f"7{possible[2]}00"}
    assert "Every mark" in room.load_gradebook(lms.canvas_gradebook(pupils, possible, arrived, **saving)).text


def test_an_old_mark_never_passes_for_that_of_new_work(teacher):
    room, [first], [work] = canvas_class(teacher, lms.pupils(1))
    room.mark(first, 2)
    assert room.upload(download(lms.canvas, [work])) == []
    assert room.upload({"d.zip": make_zip({lms.canvas_name(work, 777): work.content})}) == []
    [second] = room.upload(download(lms.canvas, [work._replace(content=STRONG.encode())]))
    assert [(row.draft, row.mark, row.state) for row in room.overview.rows] == [(1, "2", "marked"), (2, "", "ready")]
    assert [line.obstacle for line in room.filling.lines] == ["A newer draft has no mark yet."]
    room.mark(second, 5)
    assert room.filled()[3][-1] == "5"


def test_restating_the_question_is_fine_and_copying_it_is_flagged(room):
    sound, copied = room.upload({"Ann Lee.txt": RESTATES, "Bo Ray.txt": TASK})
    assert (sound.text, sound.analysis.flags) == (RESTATES.strip(), [])
    assert room.suggestion(sound).mark >= 3
    assert "from the task or passage, word for word" in room.get("essay", copied.pk).text
    assert '<mark class="copied' in room.get("essay", copied.pk).text
    assert copied not in accept_in_bulk(room)
    assert room.suggestion(copied).mark >= 1


def test_a_failure_is_never_a_zero_and_one_models_marks_can_be_listed(teacher, admin, monkeypatch):
    room = Classroom(teacher)
    good, empty = room.upload({"Ann Lee.txt": MIDDLING, "blank.docx": make_docx([])})
    with monkeypatch.context() as patch:
        patch.setattr(analysing.analyser().observer, "finish", lambda essay: 1 / 0)
        [failed] = room.upload({"Bo Ray.txt": f"{WEAK} That is all."})
    unscored = [row for row in room.overview.rows if row.id in (empty.pk, failed.pk)]
    assert [(row.state, row.suggested, row.mark) for row in unscored] == [("unscored", "", "")] * 2
    assert accept_in_bulk(room) == {good}

    version, later = promote_another_model(admin), Classroom(teacher)
    later.mark(newer := later.upload({"Ann Lee.txt": WEAK})[0], 3)
    original = Essay.objects.get(pk=good.pk).analysis.model_version
    for model, essay in ((original, good), (version, newer)):
        assert list(room.client.get("/marks-by-model/", {"model": model.pk}).context["essays"]) == [essay]
    assert list(Classroom(admin).get("by-model").context["essays"]) == []


def test_gamed_essays_are_flagged_and_cannot_be_accepted_unseen(room):
    repeated = "\n\n".join([max(STRONG.split("\n\n"), key=len)] * 5)
    *gamed, honest = room.upload({"a.txt": NONSENSE, "b.txt": repeated, "c.txt": OFF_TOPIC, "d.txt": STRONG})
    for essay, flag in zip(gamed, ("nonsense", "repeated", "off-topic"), strict=True):
        assert flag in essay.analysis.flags
    assert accept_in_bulk(room) == {honest}
