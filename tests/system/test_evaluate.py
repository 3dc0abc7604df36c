import gzip
import json

import pytest
import xlsxwriter
from django.core.management import CommandError, call_command

from scoring.intake.marked import Layout
from scoring.intake.reader import Reader
from scoring.management.evaluation.tables import read_sample
from tests.essays import TASK, distinct_essays, table
from tests.intake.builders import make_ods, make_xlsx
from tests.past import careful_school

TEXTS = [text for _, _, text, _ in careful_school()]
MARKUP = '<b>7a</b> & "</script><script>window.ran=1</script>'


def saved(path, content):
    path.write_bytes(content)
    return path


def figures_of(capsys, *arguments):
    call_command("evaluate", *arguments, "--json")
    return json.loads(capsys.readouterr().out)


def sample_of(path, scale=None, **layout):
    with Reader() as reader:
        return read_sample(reader, path, Layout(**layout), scale, no_marks=False)


@pytest.fixture
def corpus(tmp_path):
    """One prompt whose marks follow length. Its tuning essays have marks off the scale, which would show if used."""
    texts = TEXTS[:44]
    rows = [(text, min(len(text.split()) // 16, 10), "train") for text in texts] + [(distinct_essays(1)[0], 999, "dev")]
    with gzip.open(tmp_path / "own.jsonl.gz", "wt") as file:
        for text, mark, role in rows:
            meta = {"folds": [role], "ell": "No"}
            print(
                json.dumps({"prompt": "p", "text": text, "scores": {"overall": mark}, "meta": meta}),
                file=file,
            )
    about = {"task": TASK, "source_text": None, "genre": "argumentative", "scales": {"overall": [0, 10, 1]}}
    (tmp_path / "own.prompts.json").write_text(json.dumps({"p": about}))
    return tmp_path / "own.jsonl.gz"


def test_a_few_marks_close_the_gap_on_a_new_rubric(corpus, capsys):
    figures = figures_of(capsys, corpus, "--protocol=few-marks", "--group=ell")
    after = figures["after_marks"]
    assert (figures["essays"], figures["qwk"], list(after)) == (44, after["5"]["qwk"], ["0", "5", "10", "30"])
    assert after["0"]["qwk"] < 0.3 < 0.6 < after["5"]["qwk"]
    assert after["5"]["in_range"] > 0.8
    assert after["5"]["range_width"] < after["0"]["range_width"] / 2
    assert figures["qwk_interval"][0] < figures["qwk"] < figures["qwk_interval"][1]
    assert list(figures["groups"]["ell"]) == ["No"]


def test_what_few_marks_cannot_measure_is_refused(corpus):
    with pytest.raises(CommandError, match="40 essays"):
        call_command("evaluate", corpus, "--protocol=few-marks", "--split=tune")
    with pytest.raises(CommandError, match="have not seen"):
        call_command("evaluate", corpus.with_name("persuade.jsonl.gz"), "--protocol=few-marks")
    corpus.write_bytes(table([]))
    with pytest.raises(CommandError, match="not a corpus file"):
        call_command("evaluate", corpus, "--protocol=few-marks")


def test_a_school_checks_the_models_on_its_own_scale(tmp_path, capsys, browser):
    marks = [10 + 2 * min(len(text.split()) // 30, 5) for text in TEXTS]
    rows = [
        (MARKUP, TEXTS[i], marks[i], "Zo\u00eb's" if i < 2 else [MARKUP, "7b", " 7B"][i % 4 % 3]) for i in range(76)
    ]
    rows += [(MARKUP, TEXTS[0], 12, ""), (MARKUP, TEXTS[80], "absent", ""), (MARKUP, "12 34 56", 10, "")]
    rows += [(MARKUP, TEXTS[81], 999, ""), ("Short one", TEXTS[82], 12, ""), (MARKUP, "A", TEXTS[83], "")]
    data = saved(tmp_path / "marks.xlsx", make_xlsx([("Assignment", "Essay", "Score", "Set"), *rows]))
    report = tmp_path / "report.html"
    figures = figures_of(capsys, data, "--scale=0:20", "--group=set", "--report", report)

    assert (figures["protocol"], figures["essays"], figures["declined"]) == ("few-marks", 71, 1)
    assert figures["baseline"]["qwk"] > figures["qwk"] > 0.4  # these marks follow length
    left_out = {row: one["reason"] for one in figures["left_out"] for row in one["rows"]}
    assert len(left_out) + figures["essays"] == len(rows)
    for row, reason in enumerate(("same essay", "absent", "Declined", "outside", "fewer than", "cannot be read"), 78):
        assert reason in left_out[f"row {row}"]
    assert [one["too_small"] for one in figures["groups"]["set"].values()] == [False, False, True]

    page, asked, faults = browser.new_page(viewport={"width": 375, "height": 700}), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(report.as_uri())
    page.wait_for_function("() => document.querySelectorAll('.js-plotly-plot .point').length > 5")
    assert (asked, faults, page.locator(".js-plotly-plot").count()) == ([report.as_uri()], [], 3)
    assert page.locator("tbody th", has_text=MARKUP).count() == 2
    assert page.locator(".annotation-text", has_text="<b>7a</b> &").count() == 2
    assert page.evaluate("!window.ran && document.documentElement.scrollWidth <= innerWidth")
    assert "Too small to report, with under 30 essays: Zo\u00eb's" in page.inner_text("main")
    written = report.read_text(encoding="utf-8")
    assert not any(text[:20] in written for text in TEXTS[:84])


def test_marks_out_of_six_are_measured_with_none_learned_from(tmp_path, capsys):
    rows = [(text, min(len(text.split()) // 20, 6)) for text in TEXTS[:12]]
    data = saved(tmp_path / "marks.csv", table(rows, ("text", "mark")))
    call_command("evaluate", data)
    words = " ".join(capsys.readouterr().out.split())
    assert "Protocol: no-marks None of these marks was learned from. Essays judged: 12. Left out: 0." in words
    length = figures_of(capsys, data, "--method=length")
    assert length["qwk"] == length["baseline"]["qwk"]
    assert f"Length alone {length['qwk']:.3f}" in words


@pytest.mark.parametrize(
    ("marks", "values", "scale"),
    [
        (["17/20", "9 / 20", "12,5/20"], [17, 9, 12.5], (0, 20, 0.5)),
        (["85%", "70 %", "95"], [85, 70, 95], (70, 95, 5)),
        (["A", "c", "B"], [15, 9, 12], (9, 15, 3)),
        (["1", "4", "3.0"], [1, 4, 3], (1, 4, 1)),
        (["2", "5", "3"], [2, 5, 3], (1, 6, 1)),
    ],
)
def test_marks_are_read_as_teachers_write_them(tmp_path, marks, values, scale):
    sample = sample_of(saved(tmp_path / "marks.csv", table(zip(TEXTS, marks, strict=False), ("Essay", "Final mark"))))
    assert [essay.mark for essay in sample.essays] == values
    assert [(one.low, one.high, one.step) for one in sample.scales.values()] == [scale]


def test_a_sheet_with_a_title_and_headings_of_its_own_is_read(tmp_path):
    rows = [["Year 8, autumn"], ["Prompt", "Kind", "Work", "Grade", "Out of 20", "Marker"]]
    rows += [[TASK, "Story", TEXTS[0], "8", "14", "Ms Lee"], [TASK, "", TEXTS[1], "8", "11", "ms lee"]]
    first, second = sample_of(saved(tmp_path / "marks.ods", make_ods(rows)), text="work", mark="out of 20").essays
    assert (second.where, second.mark, second.context.kind, second.context.task) == ("row 4", 11, "narrative", TASK)
    assert first.prompt == second.prompt
    assert second.prompt.endswith("(Ms Lee)")


def test_each_sheet_is_an_assignment_and_one_without_essays_is_listed(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "marks.xlsx") as book:
        for rows in ([["Essay", "Mark"], [TEXTS[0], 5]], [["Totals"]], [["Score", "Text"], [3, TEXTS[1]]]):
            sheet = book.add_worksheet()
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    sample = sample_of(tmp_path / "marks.xlsx")
    found = [(essay.where, essay.prompt, essay.mark) for essay in sample.essays]
    assert found == [("sheet 1 row 2", "Sheet 1", 5), ("sheet 3 row 2", "Sheet 3", 3)]
    assert [where for where, _ in sample.left_out] == ["sheet 2"]


@pytest.mark.parametrize(
    ("marks", "options", "cause"),
    [
        ("1 2 5", [], "fewer than the 10 essays"),
        ("1 2 5", ["--learn-from=3"], "fewer than the 13 essays"),
        ("3 " * 20, [], "same mark"),
        ("A 7", [], "line 3 .* Use one scale"),
        ("7/10 7/20", [], "Use one scale"),
        ("A B", ["--scale=1:6"], "letters"),
        ("70 80", ["--scale=1:6"], "outside 1 to 6, such as 70 on line 2"),
        ("70 80", ["--protocol=no-marks"], "Give --scale"),
        ("1 2", ["--group=gender"], 'No column is headed "gender"'),
        ("1 2", ["--group=text"], "holds the essays"),
        ("1 2", ["--mark-column=result"], "--mark-column"),
        ("1 2", ["--split=tune"], "for corpus files"),
        ("1 2", ["--report=marks.csv"], "ends in .html"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, marks, options, cause):
    data = saved(tmp_path / "marks.csv", table(zip(TEXTS, marks.split(), strict=False), ("text", "mark")))
    with pytest.raises(CommandError, match=cause) as refusal:
        call_command("evaluate", data, *options)
    assert refusal.value.returncode == 2
