"""An admin, a teacher and a student in Chromium, against `rubricate serve` with its real workers and models."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.essays import MIDDLING, STRONG, TASK, WEAK, distinct_essays, table
from tests.intake.builders import make_docx, make_pdf, make_zip
from tests.system.commands import rubricate, serving

PASSWORD = "a long and unusual phrase"
PHONE = {"width": 375, "height": 667}
expect.set_options(timeout=90_000)


class People:
    """Opens a browser for each person, and records everything that their pages asked for or got wrong."""

    def __init__(self, browser):
        self.browser, self.requests, self.errors = browser, [], []

    def open(self, url, **options):
        page = self.browser.new_context(**options).new_page()
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda line: line.type == "error" and "404" not in line.text and self.errors.append(line.text)
        )
        page.goto(url)
        return page


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def drop(page, files, expected):
    sent = [{"name": name, "mimeType": "application/octet-stream", "buffer": body} for name, body in files.items()]
    page.locator("#files").set_input_files(sent)
    expect(page.locator(".essays .state.ready")).to_have_count(expected)
    expect(page.locator("progress")).to_have_count(0)


def set_assignment(page, title):
    follow(page, "Classes")
    follow(page, "New assignment")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Task").fill(TASK)
    press(page, "Create assignment")


def estimate(page):
    return json.loads(page.locator("#breakdown-data").text_content())["estimate"]


def admin_invites_a_teacher(admin):
    admin.get_by_label("Name").fill("Test Admin")
    admin.get_by_label("Email").fill("admin@school.test")
    for box in admin.locator("[type=password]").all():
        box.fill(PASSWORD)
    press(admin, "Create account")
    follow(admin, "Teachers")
    admin.get_by_label("Name").fill("Test Teacher")
    admin.get_by_label("Email").fill("teacher@school.test")
    press(admin, "Add teacher")
    return admin.get_by_label("Password link").input_value()


def teacher_uploads_a_class(teacher):
    for box in teacher.locator("[type=password]").all():
        box.fill(PASSWORD)
    press(teacher, "Save and sign in")
    press(teacher, "Load a sample class")
    expect(teacher.locator(".essays .state.ready")).to_have_count(12)

    follow(teacher, "Classes")
    follow(teacher, "New class")
    teacher.get_by_label("Class name").fill("English 8")
    teacher.get_by_label("Students").fill("Student A\nStudent B\nStudent C")
    press(teacher, "Create class")
    set_assignment(teacher, "Cleaning")
    archive = make_zip({"Student C.txt": WEAK.encode(), "Student D.txt": b""})
    files = {"Student A.docx": make_docx(MIDDLING.split("\n\n")), "Student B.pdf": make_pdf(STRONG.split("\n\n"))}
    drop(teacher, files | {"late.zip": archive}, expected=3)
    expect(teacher.locator("tr:has-text('Student D.txt') + .reason")).to_contain_text("This file is empty")
    follow(teacher, "Confirm names")
    press(teacher, "Confirm name")


def teacher_marks_and_releases(teacher):
    follow(teacher, "Start marking")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Student A")
    expect(teacher.locator(".essay .label").first).to_be_visible()
    expect(teacher.locator(".essay .note").first).to_be_visible()
    expect(teacher.locator(".reasons li")).to_have_count(3)
    expect(teacher.locator("#breakdown .waterfalllayer .point")).to_have_count(10)
    first_estimate = estimate(teacher)
    teacher.get_by_role("radio", name="6").check()
    teacher.get_by_label("Your comment").fill("Your second reason made me think.")
    teacher.get_by_label("Next step").fill("Add one example from our own hallway.")
    press(teacher, "Save 6 and go on")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Student B")
    press(teacher, re.compile("^Accept"))
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Student C")
    follow(teacher, "Cleaning")
    press(teacher, "Release 2")
    follow(teacher, "Student A")
    expect(teacher.locator("#history")).to_contain_text("Gave 6 in place of the suggested")
    follow(teacher, "English 8")
    press(teacher, "Create links for everyone")
    return first_estimate


def students_read_their_feedback(people, teacher):
    student, unmarked = (
        people.open(teacher.get_by_label(f"Link for Student {x}").input_value(), viewport=PHONE) for x in "AC"
    )
    expect(unmarked.get_by_text("There is nothing to read yet")).to_be_visible()
    follow(student, "Cleaning")
    expect(student.get_by_text("Your second reason made me think.")).to_be_in_viewport()
    expect(student.get_by_text("Add one example from our own hallway.")).to_be_in_viewport(ratio=1)
    expect(student.locator(".value")).to_have_text("6 out of 6")
    expect(student.locator(".label").first).to_be_hidden()
    student.get_by_label("Show the parts").check()
    expect(student.locator(".label").first).to_be_visible()
    assert student.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    teacher.get_by_role("button", name="Revoke link").first.click()
    expect(teacher.get_by_text("no longer works")).to_be_visible()
    assert student.reload().status == 404


def teacher_corrects_a_class(teacher):
    set_assignment(teacher, "Second try")
    drop(teacher, {"class.csv": table(enumerate(distinct_essays(36)))}, expected=36)
    follow(teacher, "Start marking")
    for place in range(1, 37):
        expect(teacher.get_by_text(f"{place} of 36", exact=True)).to_be_visible()
        suggested = int(teacher.locator("#mark").get_attribute("data-suggested"))
        teacher.get_by_role("radio", name=str(suggested + 1)).check()
        teacher.locator("#mark .primary").click()
    expect(teacher.get_by_text("36 marked ·")).to_be_visible()


def estimate_in_a_new_assignment(teacher, title):
    set_assignment(teacher, title)
    drop(teacher, {"Student A.txt": MIDDLING.encode()}, expected=1)
    follow(teacher, "Student A")
    return estimate(teacher)


def estimate_from_the_command(folder, env):
    (folder / "essay.txt").write_text(MIDDLING)
    (folder / "task.txt").write_text(TASK)
    env = env | {"RUBRICATE_HOME": str(folder)}
    return json.loads(
        rubricate("score", folder / "essay.txt", "--task", folder / "task.txt", "--format=jsonl", env=env).stdout
    )["estimate"]


@pytest.mark.parametrize("services", ["embedded", "PostgreSQL and Redis"])
def test_from_upload_to_release_to_retraining(browser, tmp_path, request, services):
    env, people = {}, People(browser)
    if services != "embedded":
        env = {
            "DATABASE_URL": request.getfixturevalue("postgres_url"),
            "REDIS_URL": request.getfixturevalue("redis_url"),
        }
    with serving(tmp_path, env) as server:
        admin = people.open(server.setup_link)
        teacher = people.open(admin_invites_a_teacher(admin))
        teacher_uploads_a_class(teacher)
        original = teacher_marks_and_releases(teacher)
        assert estimate_from_the_command(tmp_path, env) == pytest.approx(original, abs=1e-9)
        students_read_their_feedback(people, teacher)

        teacher_corrects_a_class(teacher)
        follow(admin, "Models")
        press(admin, "Retrain")
        expect(admin.get_by_text("marks kept out of training")).to_be_visible()
        press(admin, "Promote")
        expect(admin.get_by_text("is live for new assignments")).to_be_visible()
        retrained = estimate_in_a_new_assignment(teacher, "After promotion")
        assert retrained > original + 0.5
        assert estimate_from_the_command(tmp_path, env) == pytest.approx(retrained, abs=1e-9)
        press(admin, "Roll back to this")
        expect(admin.get_by_text("Original model is live")).to_be_visible()
        assert estimate_in_a_new_assignment(teacher, "After rollback") == original

    assert [url for url in people.requests if not url.startswith(server.url)] == []
    assert people.errors == []
    assert "Traceback" not in server.log.read_text()
    assert (
        (tmp_path / "broker.sqlite3").exists() == (tmp_path / "rubricate.sqlite3").exists() == (services == "embedded")
    )
