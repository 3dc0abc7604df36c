"""Downloads in each LMS's layout, and their gradebook exports. Every name is made up."""

import csv
import io
from typing import NamedTuple

from tests.intake.builders import make_zip


class Pupil(NamedTuple):
    first: str
    last: str
    number: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"u{self.number}"

    @property
    def email(self):
        return f"{self.login}@school.test"

    @property
    def participant(self):
        return self.number + 7000


class Work(NamedTuple):
    by: Pupil
    file: str
    content: bytes
    is_late: bool = False
    attempt: int = 1


def canvas_name(work, attachment):
    name = "".join(letter for letter in (work.by.last + work.by.first).lower() if letter.isalnum())
    return f"{name}_{'LATE_' * work.is_late}{work.by.number}_{attachment}_{work.file}"


def canvas(works):
    return {canvas_name(work, 90000 + i): work.content for i, work in enumerate(works)}


def moodle(works, joint="/"):
    return {f"{w.by.name}_{w.by.participant}_assignsubmission_file{joint}{w.file}": w.content for w in works}


def receipt(pupil, typed="There is no student submission text data for this assignment."):
    return (
        f"Name: {pupil.name} ({pupil.login})\nAssignment: Cleaning_up\n"
        "Date Submitted: Monday, October 6, 2025 9:14:02 AM EDT\nCurrent Grade: Needs Grading\n\n"
        f"Submission Field:\n{typed}\n\nComments:\nThere are no student comments for this assignment.\n\n"
        "Files:\n\tOriginal filename: essay\n"
    ).encode()


def blackboard_stem(work):
    return f"Cleaning_up_{work.by.login}_attempt_2025-10-{work.attempt + 5:02}-09-14-02"


def blackboard(works):
    receipts = {f"{blackboard_stem(work)}.txt": receipt(work.by) for work in works}
    return receipts | {f"{blackboard_stem(work)}_{work.file}": work.content for work in works}


def brightspace(works):
    files = {
        f"{w.by.number}-500001 - {w.by.name} - Oct {8 + w.attempt}, 2025 922 AM/{w.file}": w.content for w in works
    }
    return files | {"index.html": b"<html><body><h1>Cleaning</h1><p>A list of every file that came.</p></body></html>"}


def schoology(works):
    return {
        f"Cleaning/{w.by.last}, {w.by.first} - {w.by.login}/"
        f"Revision {w.attempt} - {'Late' if w.is_late else 'On time'}/{w.file}": w.content
        for w in works
    }


def teams(works):
    """Namesakes' folders differ by a number."""
    first_with = {work.by.name: work.by for work in reversed(works)}
    return {
        f"Student Work/Submitted files/{w.by.name}{' 1' * (first_with[w.by.name] != w.by)}/Cleaning/"
        f"Version {w.attempt}/{w.file}": w.content
        for w in works
    }


def classroom(works):
    files = {}
    for work in works:
        stem, ending = f"Cleaning/{work.by.name} - Cleaning", work.file.rpartition(".")[2]
        copies = sum(name.startswith(stem) for name in files)
        files[f"{stem}{f'({copies})' * bool(copies)}.{ending}"] = work.content
    return files


LAYOUTS = {one.__name__: one for one in (canvas, moodle, blackboard, brightspace, schoology, teams, classroom)}


def download(layout, works):
    return {"download.zip": make_zip(layout(works))}


def saved(rows, encoding="utf-8", delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def roster(pupils):
    return saved(
        [("Last Name", "First Name", "Username", "Email"), *((p.last, p.first, p.login, p.email) for p in pupils)]
    )


CANVAS_IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
CANVAS_COLUMN = "Cleaning (812)"


def canvas_gradebook(pupils, possible="6.00", grades=None, **saving):
    rows = [
        [*CANVAS_IDENTITY, "Quiz 1 (811)", CANVAS_COLUMN, "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", possible, "(read only)"],
        *(
            [f"{p.last}, {p.first}", p.number, f"S{p.number}", p.login, "8A", "7.00", (grades or {}).get(p, ""), "70"]
            for p in pupils
        ),
        ["Student, Test", 99999, "", "a1b2", "8A", "", "", ""],
    ]
    return saved(rows, **saving)


def moodle_worksheet(pupils, maximum="6.00", scale=None, changes=None, is_blind=False, **saving):
    rows = [
        {
            "Identifier": f"Participant {p.participant}",
            **({} if is_blind else {"Full name": p.name, "Email address": p.email}),
            "Status": "Submitted for grading",
            "Grade": "",
            **({"Scale": "\n".join(scale)} if scale else {"Maximum Grade": maximum}),
            "Grade can be changed": "Yes",
            "Last modified (submission)": "Monday, 6 October 2025, 9:14 AM",
            "Online text": "",
            "Last modified (grade)": "-",
            "Feedback comments": "",
        }
        | (changes or {}).get(p, {})
        for p in pupils
    ]
    return saved([rows[0], *(row.values() for row in rows)], **saving)


def pupils(count):
    return [Pupil("Pupil", "".join(chr(97 + int(d)) for d in f"{n:04}").title(), 4000 + n) for n in range(count)]
