import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from ml.analysis import TRAITS
from tests.essays import ESSAYS, MIDDLING, STRONG, WEAK, table
from tests.intake.builders import make_docx, make_zip
from tests.system.commands import rubricate


@pytest.fixture
def score(db, capsys, tmp_path, monkeypatch):
    """In this process, where the models are loaded already."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(
        table([("=weak()", WEAK), ("mid", MIDDLING), ("strong", STRONG), ("none", "")])
    )

    def run(*arguments):
        call_command("score", *arguments)
        return capsys.readouterr().out

    return run


def test_every_input_is_reported_in_order_and_nothing_is_stored(tmp_path):
    folder, home = tmp_path / "class", tmp_path / "home"
    folder.mkdir()
    (folder / "a.docx").write_bytes(make_docx(["Name: Ann Lee", *f"\U0001f600 {WEAK}".split("\n\n")]))
    (folder / "b.txt").write_text("1 2 3")
    (folder / ".DS_Store").write_text("litter")
    (tmp_path / "more.zip").write_bytes(make_zip({"c.pdf": b"not a PDF"}))
    run = rubricate("score", folder, tmp_path / "more.zip", "--format", "jsonl", env={"RUBRICATE_HOME": str(home)})
    scored, declined, unreadable = map(json.loads, run.stdout.splitlines())

    assert [(one["id"], one["status"], one["mark"]) for one in (declined, unreadable)] == [
        ("b.txt", "declined", None),
        ("c.pdf", "unreadable", None),
    ]
    assert declined["text"] == "1 2 3"
    assert declined["reason"]
    assert (scored["id"], scored["reason"], scored["set_aside"]) == ("a.docx", None, ["Name: Ann Lee"])
    assert tuple(scored["traits"]) == TRAITS
    explanation = scored["explanation"]
    assert explanation["base"] + sum(part["value"] for part in explanation["parts"]) == pytest.approx(
        scored["estimate"]
    )
    assert "i" in [scored["text"][note["start"] : note["end"]] for note in scored["notes"]]
    assert not any(WEAK[:30].encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    "arguments", [[], ["missing.txt"], [".", "--scale=6:1"], [".", "--kind=poem"], [".", "--grade=3"]]
)
def test_a_wrong_call_exits_with_2(arguments):
    assert rubricate("score", *arguments, status=2).stdout == ""


def test_any_name_is_printed_in_any_locale(tmp_path):
    (tmp_path / "class.csv").write_bytes(table([("李明", "")]))
    assert "李明" in rubricate("score", tmp_path / "class.csv", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_csv_keeps_a_formula_as_text_and_leaves_no_mark_blank(score):
    rows = list(csv.DictReader(io.StringIO(score("class.csv", "--format=csv", "--scale=0:20:0.5"))))
    assert [row["id"] for row in rows] == ["'=weak()", "mid", "strong", "none"]
    assert float(rows[0]["mark"]) < float(rows[1]["mark"]) < float(rows[2]["mark"]) <= 20
    assert rows[3]["mark"] == ""


def test_the_teachers_marks_set_the_level_of_the_rest(score, tmp_path):
    (tmp_path / "marks.csv").write_bytes(table([("=weak()", 70), ("strong", 95)], ("id", "mark")))
    lines = score("class.csv", "--format=jsonl", "--scale=0:100", "--marks=marks.csv").splitlines()
    assert 70 < json.loads(lines[1])["mark"] < 95
    with pytest.raises(CommandError, match="outside 1 to 6"):
        score("class.csv", "--marks=marks.csv")


def test_a_stray_mark_is_named(db, capsys, tmp_path):
    (tmp_path / "class.csv").write_bytes(table(enumerate(ESSAYS[:5])))
    (tmp_path / "marks.csv").write_bytes(table(enumerate([8, 72, 93, 78, 86]), ("id", "mark")))
    call_command("score", tmp_path / "class.csv", "--scale=0:100", "--marks", tmp_path / "marks.csv", "--format=csv")
    printed = capsys.readouterr()
    assert "Left out 8 for '0'" in printed.err
    assert all(
        float(row["mark"]) > 60 and row["provisional"] == "False" for row in csv.DictReader(io.StringIO(printed.out))
    )


def test_files_of_one_name_are_told_apart_by_their_folders(score, tmp_path):
    for name, text in (("ann", WEAK), ("bo", STRONG)):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "essay.txt").write_text(text)
    (tmp_path / "marks.csv").write_bytes(table([("ann/essay.txt", 4)], ("id", "mark")))
    ann, bo = map(json.loads, score("class", "--format=jsonl", "--scale=0:10", "--marks=marks.csv").splitlines())
    assert (ann["id"], ann["path"], ann["mark"], bo["path"]) == ("essay.txt", "ann/essay.txt", 4, "bo/essay.txt")


def test_the_table_gives_a_reason_in_place_of_a_mark(score):
    header, *rows = score("class.csv").splitlines()
    assert header.split() == ["Essay", "Mark", "Range", "Words", "Remarks"]
    assert rows[3].split()[:5] == ["none", "-", "-", "-", "unreadable:"]
