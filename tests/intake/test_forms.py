import io

import openpyxl
import pytest

from scoring.intake.tables import as_csv
from tests.intake.builders import make_ods, make_xlsx
from tests.intake.samples import ESSAY, PARAGRAPHS

QUESTION = "Should school start later? Give your reasons,\nin at least three paragraphs."
OTHER = PARAGRAPHS[2]
WHEN = "5/4/2026 9:01:02"
SAVED = {"a.csv": as_csv, "a.xlsx": make_xlsx, "a.ods": make_ods, "xlsx renamed.csv": make_xlsx, "text.xls": as_csv}


@pytest.fixture(params=SAVED)
def read(request, reader):
    def read(*rows):
        documents = reader.read(request.param, SAVED[request.param](rows))
        return [(one.id, one.student, one.student_id, one.reason or one.text) for one in documents]

    return read


def test_whole_numbers_stay_whole_and_a_plain_id_is_no_account(read):
    rows = [["Name", "Ms. Lee"], [""], ["ID", "Essay"], [120034567890, ESSAY], ["007", OTHER]]
    assert read(*rows) == [("120034567890", "", "", ESSAY), ("007", "", "", OTHER)]
    assert read(["Student ID", "Text"], [4417, ESSAY]) == [("4417", "", "4417", ESSAY)]
    assert read(["Name", "Student number", "Text"], ["Ana", "4417.0", ESSAY]) == [("Ana", "Ana", "4417", ESSAY)]


def test_google_forms(read):
    assert read(
        ["Timestamp", "Email Address", "Name (first and last)", "Period", QUESTION, "Anything else?"],
        [WHEN, " Ana.Ruiz@Example.org", "Ana Ruiz", 3, ESSAY, "I ran out of time at the end."],
        [WHEN, "bo@example.org", "", 3, OTHER, ""],
    ) == [("Ana Ruiz", "Ana Ruiz", "ana.ruiz@example.org", ESSAY), ("bo@example.org", "", "bo@example.org", OTHER)]


@pytest.mark.parametrize("asked", ["What is your name?", "Name2", "1. Please enter your full name:"])
def test_microsoft_forms(read, asked):
    assert read(
        ["ID", "Start time", "Completion time", "Email", "Name", asked, QUESTION, f"Feedback - {QUESTION}"],
        [1, WHEN, WHEN, "anonymous", "", "Ana Ruiz", ESSAY, OTHER],
        [2, WHEN, WHEN, "bo@example.org", "Bo Li", "Bo Li", OTHER, ESSAY],
    ) == [("1", "Ana Ruiz", "", ESSAY), ("2", "Bo Li", "bo@example.org", OTHER)]


def test_a_form_with_no_names_and_a_task_in_every_row(read):
    rows = [[WHEN, ESSAY, text] for text in PARAGRAPHS[::2] * 2]
    assert [text for *_, text in read(["Timestamp", "Read this", "Reply"], *rows)] == PARAGRAPHS[::2] * 2


def test_a_row_with_no_essay_says_why(read):
    rows = [["Ana", ESSAY], ["Bo", ""], ["Cy", "https://example.org/d/1"]]
    _, (*_, empty), (*_, link) = read(["Name", "Why?"], *rows)
    assert "is empty" in empty
    assert "is a link" in link


def test_two_columns_of_essays_are_named_until_a_heading_settles_it(read):
    [(*_, reason)] = read(["Name", "First draft", "Second draft"], ["Ana", OTHER, ESSAY])
    assert '"First draft" and "Second draft"' in reason
    assert read(["Name", "First draft", "Essay"], ["Ana", ESSAY, OTHER]) == [("Ana", "Ana", "", OTHER)]


def test_a_roster_is_not_taken_for_essays(read):
    [(*_, reason)] = read(["Name", "Class"], ["Ana Ruiz", "English 8"])
    assert "No column of this table holds essays" in reason


def test_every_sheet_of_essays_is_accounted_for(reader):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "Totals": [["Name", "Mark"], ["Ana", 4]],
        "Period 1": [["Name", "Essay"], ["Ana", ESSAY]],
        "Period 2": [["Name", "Essay"], ["Bo", OTHER]],
        "Late": [["Cy", ESSAY]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    ana, bo, late = reader.read("a.xlsx", saved.getvalue())
    assert (ana.text, bo.text) == (ESSAY, OTHER)
    assert late.reason.startswith('Sheet "Late": This table has no header')


@pytest.mark.parametrize(
    "headings",
    [
        ["Choose your text", "Write your analysis"],
        ["Answer", "Explain your answer in an essay"],
        ["Select your essay (A or B)", "Paste your essay here"],
    ],
)
def test_a_forms_short_answer_is_not_the_essay(read, headings):
    assert read(["Timestamp", "Name", *headings], [WHEN, "Ana", "Macbeth", ESSAY]) == [("Ana", "Ana", "", ESSAY)]


def test_brackets_tell_columns_apart(read):
    assert read(["id", "Essay (draft)", "Essay"], [1, ESSAY, OTHER]) == [("1", "", "", OTHER)]
    assert "could be under" in read(["id", "Essay (draft)", "Essay (final)"], [1, ESSAY, ESSAY])[0][-1]
    assert read(["Name (first)", "Name (last)", "Essay"], ["Ana", "Li", ESSAY])[0][1] == "Ana Li"
    assert read(["Name (teacher)", "Name (student)", "Essay"], ["Ms Lee", "Ana", ESSAY])[0][1] == "Ana"


def test_the_author_is_the_student_only_where_nothing_else_says_who_is(read):
    assert read(["Author", "Essay"], ["Ana", ESSAY])[0][1] == "Ana"
    assert read(["Email", "Author", "Essay"], ["a@example.org", "A Novelist", ESSAY])[0][:2] == ("a@example.org", "")
