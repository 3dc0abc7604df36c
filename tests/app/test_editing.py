"""What a teacher types on the marking screen, and what becomes of it."""

import json

import pytest

from scoring.jobs.queue import SCORING
from scoring.jobs.runner import run_jobs
from scoring.models import Essay, Mark, WorkingCopy
from tests.app.school import Classroom, make_user, signed_in, student_page
from tests.essays import MIDDLING, STRONG, TASK, WEAK

pytestmark = pytest.mark.usefixtures("class_analyses")


def notes_on(page):
    context = page.context
    sheet = context.get("sheet")
    essay, found = (sheet.essay, sheet.found) if sheet else (context["essay"], context["found"])
    return {essay.text[note.start : note.end]: note for note in found.notes}


class TestTyping:
    def test_it_is_kept_and_is_no_mark(self, room):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        page = room.form(essay) | room.values(5) | {"is_chosen": "True", "remarks": '[[0, 4, "Here."]]'}
        room.post("keep", essay.pk, **page | {"revision": 2, "comment": "Newer.", "shows_mark": ""})
        room.post("keep", essay.pk, **page | {"revision": 1, "comment": "Older, and slower."})
        again = room.form(essay)
        assert (again["comment"], room.shown_value(essay), "shows_mark" in again) == ("Newer.", "5", False)
        assert (Mark.objects.count(), room.overview.acceptable) == (0, [])
        room.mark(essay)
        assert (essay.mark.comment, essay.mark.remarks, WorkingCopy.objects.count()) == ("Newer.", [[0, 4, "Here."]], 0)

    def test_two_tabs_lose_nothing(self, room):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        one, other = (room.form(essay) | {"revision": 1, "comment": words, "private_note": words} for words in "AB")
        room.post("keep", essay.pk, **one)
        room.post("keep", essay.pk, **other)
        room.post("essay", essay.pk, **other)
        assert room.form(essay)["comment"] == "A"
        warned = room.mark(essay)
        assert "since you opened this page" in warned.text
        fields = [*warned.context["form"], *warned.context["tab_form"]]
        room.post("essay", essay.pk, **{field.name: field.value() for field in fields if field.value() is not None})
        assert [mark.comment for mark in Mark.objects.order_by("id")] == ["B", "A"]
        assert (Essay.objects.get().private_note, WorkingCopy.objects.count()) == ("B\nA", 0)

    def test_it_is_the_teachers_own_and_can_be_discarded(self, room):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        room.school_class.teachers.add(colleague := make_user("colleague"))
        room.post("keep", essay.pk, **room.form(essay) | {"comment": "Half a thought"})
        assert "Half a thought" not in signed_in(colleague).get(f"/essays/{essay.pk}/").text
        assert "Half a thought" not in room.mark(essay, then="discard").text

    @pytest.mark.parametrize(("is_chosen", "marks"), [("", 0), ("True", 1)])
    def test_a_link_saves_a_chosen_mark_and_never_accepts_a_suggestion(self, room, is_chosen, marks):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        assert room.mark(essay, to="/", is_chosen=is_chosen, comment="Typed.").redirect_chain == [("/", 302)]
        assert (Mark.objects.count(), room.form(essay)["comment"]) == (marks, "Typed.")
        assert room.mark(essay, to="//elsewhere.test/").redirect_chain == [(f"/essays/{essay.pk}/", 302)]

    def test_a_suggestion_that_moved_is_not_restored_as_the_teachers_own(self, room):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        room.post("keep", essay.pk, **room.form(essay) | room.values(6) | {"comment": "Typed."})
        assert room.shown_value(essay) == str(room.suggestion(essay).mark) != "6"

    def test_it_does_not_blank_a_draft_that_came_later(self, room):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        room.edit(task=f"{TASK} Give examples.")
        room.post("keep", essay.pk, **room.form(essay) | {"comment": "Early."})
        run_jobs(SCORING)
        assert (room.form(essay)["comment"], bool(room.form(essay)["step0"])) == ("Early.", True)


class TestOverlay:
    def test_comments_and_edited_notes_reach_the_student(self, room, public):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        first, second, *_ = notes_on(room.get("essay", essay.pk)).values()
        changes = [[first.start, first.end, ""], [second.start, second.end, "Say it aloud."]]
        remarks = [[0, 7, "A <good> start."], [8, 12, " "]]
        room.mark(essay, then="release", remarks=json.dumps(remarks), edited_notes=json.dumps(changes))
        page = student_page(room.link(essay), essay)
        assert first not in page.context["sheet"].found.notes
        assert "Say it aloud." in [note.message for note in page.context["sheet"].found.notes]
        assert page.text.count("<sup") == page.text.count("A &lt;good&gt; start.") == 1

    @pytest.mark.parametrize("remarks", ['[[0, 99999, "x"]]', '[[5, 2, "x"]]', "[1]", "{", "[[0, 1, 2]]"])
    def test_what_does_not_fit_is_refused_and_the_rest_is_kept(self, room, remarks):
        [essay] = room.upload({"Ann Lee.txt": WEAK})
        assert "Typed with care." in room.mark(essay, remarks=remarks, comment="Typed with care.").text
        assert essay.mark is None

    def test_the_word_list_and_the_spelling_belong_to_the_class(self, teacher, room, public):
        text = f"{MIDDLING} My favourite neighbor has a snorkwaffle."
        [essay], [elsewhere] = (one.upload({"Ann Lee.txt": text}) for one in (room, Classroom(teacher)))

        def noted(page):
            return notes_on(page).keys() & {"favourite", "neighbor", "snorkwaffle"}

        assert noted(room.get("essay", essay.pk)) == {"snorkwaffle"}
        room.mark(essay, then="release")
        room.post("language", room.school_class.pk, spelling="british", words="Tybalt")
        assert noted(room.post("parts", essay.pk, word="Snorkwaffle")) == {"neighbor"}
        assert noted(student_page(room.link(essay), essay)) == set()  # no note that the teacher has not released
        assert noted(room.get("essay", elsewhere.pk)) == {"snorkwaffle"}
        room.school_class.refresh_from_db()
        assert room.school_class.word_list == ["Snorkwaffle", "Tybalt"]


class TestWhatIsJudged:
    PAPER = f"Ann Lee\nPeriod 3\n{TASK}\nWhy We Should Clean\n{STRONG}\nWorks Cited\nA Book. Press, 2020."

    def test_only_the_essay_and_the_rest_stays_visible(self, room):
        whole, bare = room.upload({"Ann Lee.txt": self.PAPER, "Bo Ray.txt": STRONG})
        assert (whole.text, whole.analysis) == (STRONG, bare.analysis)
        assert all(line in room.get("essay", whole.pk).text for line in ("Period 3", "Why We Should Clean", "A Book."))

    def test_the_teacher_corrects_it_and_an_open_tab_loses_no_comment(self, room):
        [essay] = room.upload({"Ann Lee.txt": self.PAPER})
        tab = room.form(essay) | {"remarks": '[[0, 4, "On a word."]]', "comment": "Overall."}
        room.post("aside", essay.pk, judged=[3, 4])
        run_jobs(SCORING)
        essay.refresh_from_db()
        assert essay.text == "Why We Should Clean\n\n" + STRONG.split("\n\n")[0]
        assert essay.analysis.found.sentences[-1][1] == len(essay.text)
        assert room.post("essay", essay.pk, **tab).context["form"]["comment"].value() == "Overall.\nOn a word."
        assert (
            room.upload({"Ann Lee.txt": self.PAPER})
            == room.upload({"Ann Lee.md": self.PAPER.replace("\n", "\n\n")})
            == []
        )
        assert "at least one paragraph" in room.post("aside", essay.pk).text

    def test_a_mark_stays_with_the_text_that_it_was_given_for(self, room):
        [essay] = room.upload({"Ann Lee.txt": self.PAPER})
        room.mark(essay, 5)
        corrected = room.post("aside", essay.pk, judged=[4]).context["essay"]
        assert (corrected.draft, corrected.mark, Essay.objects.get(pk=essay.pk).text) == (2, None, STRONG)
        assert "has a later one" in room.post("aside", essay.pk, judged=[5]).text

    def test_a_task_that_is_given_later_is_set_aside_too(self, room):
        room.edit(task="")
        [essay] = room.upload({"Ann Lee.txt": f"{TASK}\n\n{STRONG}"})
        assert essay.text != STRONG
        room.edit(task=TASK)
        assert Essay.objects.get().text == STRONG


def test_required_parts_and_the_focus_steer_the_draft(room):
    [essay] = room.upload({"Ann Lee.txt": WEAK})
    usual = room.form(essay)["step0"]
    room.edit(parts=["Position", "Counterclaim"], focus="other-side")
    assert "Counterclaim <b>not found" in room.get("essay", essay.pk).text
    assert room.form(essay)["step0"] != usual
    assert room.get("insights", room.coursework.pk).context["view"].needs == {"The other side": [essay.pk]}


def test_hidden_names_are_on_no_marking_page(room):
    [essay] = room.upload({"Ann Lee.txt": f"Name: Ann Lee\n\n{WEAK}\n\nSincerely,\nAnn Lee"})
    pk = room.coursework.pk
    pages = [("coursework", pk), ("essay", essay.pk), ("choose-first", pk), ("insights", pk), ("aside", essay.pk)]
    assert all("Ann Lee" in room.get(*page).text for page in pages)
    room.post("toggle-names", hide="")
    assert not any("Ann" in room.get(*page).text for page in pages)
    room.mark(essay)
    assert "Ann" not in room.get("release", pk).text


def test_the_comment_bank_is_each_teachers_own(room, admin):
    [essay] = room.upload({"Ann Lee.txt": WEAK})
    for _ in range(2):
        room.post("add-to-bank", text="Name your source.")
    [kept] = room.teacher.comment_bank.all()
    assert "Name your source." not in Classroom(admin).post("bank", remove=kept.pk).text
    assert room.get("essay", essay.pk).context["bank"] == ["Name your source."]
    assert "Name your source." not in room.post("bank", remove=kept.pk).text
