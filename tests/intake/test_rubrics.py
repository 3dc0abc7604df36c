import csv
import io

import docx
import pytest

from scoring.intake.documents import Unreadable
from scoring.intake.reader import Reader
from scoring.intake.rubrics import read_rubric
from tests.intake.builders import make_word_table, make_xlsx, save_docx

GRID = [
    ["Criteria", "4 - Excellent", "3 - Good", "1 - Beginning", "Weight"],
    ["Ideas", "Full, and clear.", "Clear; but thin.", "A start.", "60%"],
    ["Spelling", "No slips.", "Few slips.", "Many, many slips.", "40%"],
]
EXPECTED = [
    (
        "Ideas",
        60,
        [(1, "Beginning", "A start."), (3, "Good", "Clear; but thin."), (4, "Excellent", "Full, and clear.")],
    ),
    ("Spelling", 40, [(1, "Beginning", "Many, many slips."), (3, "Good", "Few slips."), (4, "Excellent", "No slips.")]),
]


@pytest.fixture(scope="module")
def reader():
    with Reader() as reader:
        yield reader


def delimited(rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def plain(grids):
    return [(one.name, one.worth, [(v.points, v.name, v.words) for v in one.levels]) for one in read_rubric(grids)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.csv", delimited(GRID)),
        ("r.CSV", delimited([["Year 8, term 2"], [], *GRID, [], ["Total", "", "", "", "100%"]], ";", "cp1252")),
        ("r.csv", delimited([row[::-1] for row in GRID])),
        ("r.tsv", delimited(GRID, "\t", "utf-16")),
        (
            "r.xlsx",
            make_xlsx(
                [["Rubric"], [], *([None, *row[:4], w] for row, w in zip(GRID, ["Weight", 0.6, 0.4], strict=True))]
            ),
        ),
        ("r.docx", make_word_table([["Name: ____", "Date: ____"], *GRID])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_way_of_saving_gives_the_same_rubric(reader, name, content):
    assert plain(reader.grids(name, content)) == EXPECTED


@pytest.mark.parametrize(
    "header",
    [
        [["", "Excellent (4 pts)", "Good (3 pts)", "Beginning (1 pt)"]],
        [["Criteria", "Excellent", "Good", "Beginning"], ["Points", "4", "3", "1"]],
        [["Category", "4", "3", "1"], ["", "Excellent", "Good", "Beginning"]],
        [["Criteria", "Levels of performance", "", ""], ["", "4 Excellent", "3 Good", "1 Beginning"]],
    ],
)
def test_headings_as_teachers_write_them(header):
    body = [[f"{row[0]} ({row[4]})", *row[1:4]] for row in GRID[1:]]
    assert plain([header + body]) == EXPECTED


def test_levels_can_run_down_the_side():
    rows = [["Level", "Ideas (60%)", "Spelling (40%)"], *([row[i] for row in GRID] for i in (1, 2, 3))]
    assert plain([rows]) == EXPECTED


def test_a_merged_cell_in_word_keeps_the_columns_in_line(reader):
    document = docx.Document(io.BytesIO(make_word_table([["Criteria", "Levels"], ["", *GRID[0][1:]], *GRID[1:]])))
    cell = document.tables[0].cell
    cell(0, 0).merge(cell(1, 0))
    cell(0, 1).merge(cell(0, 4))
    assert plain(reader.grids("r.docx", save_docx(document))) == EXPECTED


@pytest.mark.parametrize(
    ("rows", "levels"),
    [
        ([["Score", "Description"], ["2", "Top."], ["0", "None."]], [(0, "", "None."), (2, "", "Top.")]),
        ([["Grade", "Description"], ["A", "Top."], ["C", "Low."]], [(1, "C", "Low."), (2, "A", "Top.")]),
        (
            [["", "Emerging", "Exceeds"], ["Description", "Low.", "Top."]],
            [(1, "Emerging", "Low."), (2, "Exceeds", "Top.")],
        ),
        (
            [["Level", "Score", "Description"], ["Gold", "2,5", "Top."], ["Tin", "1", "Low."]],
            [(1, "Tin", "Low."), (2.5, "Gold", "Top.")],
        ),
    ],
)
def test_a_holistic_rubric(rows, levels):
    assert plain([rows]) == [("Overall", None, levels)]


def test_points_can_stand_in_each_cell_or_in_a_column():
    cells = [
        ["", "Excellent", "Poor"],
        ["Thesis", "10 pts: Clear.", "2 pts: Vague."],
        ["Title", "Apt. (2 pts)", "None. (0 points)"],
    ]
    assert [[level.points for level in one.levels] for one in read_rubric([cells])] == [[2, 10], [0, 2]]
    column = [["Criterion", "Points", "Look for"], ["1. Thesis", "10", "A claim."], ["2. Style", "5", ""]]
    assert [(one.name, one.levels[0].up_to) for one in read_rubric([column])] == [("1. Thesis", 10), ("2. Style", 5)]


@pytest.mark.parametrize(
    ("headings", "bands"),
    [
        (["A (90-100)", "B (60-89)", "F (below 60)"], [(0, 60), (60, 89), (90, 100)]),
        (["Strong 90+", "Fair (60 and above)", "59 and below"], [(0, 59), (60, 100), (90, 100)]),
        (["Level 3 (13-18 marks)", "Level 2 (7-12 marks)", "Level 1 (1-6 marks)"], [(1, 6), (7, 12), (13, 18)]),
    ],
)
def test_bands_reach_as_far_as_they_say(headings, bands):
    [criterion] = read_rubric([[["", *headings], GRID[1][:4]]])
    assert [(level.points, level.up_to) for level in criterion.levels] == bands


@pytest.mark.parametrize(
    ("heading", "weights", "names"),
    [
        ("Weight", ["x2", "1x"], ["Ideas", "Spelling"]),
        ("Multiplier", ["2", ""], ["Ideas", "Spelling"]),
        ("Points", ["___/8", "___/4"], ["Ideas", "Spelling"]),
        ("% of grade", ["8%", "4%"], ["Ideas", "Spelling"]),
        ("Score", ["/8", "/4"], ["Ideas (2x) The main message", "Spelling - 4 points"]),
    ],
)
def test_weights_as_teachers_write_them(heading, weights, names):
    rows = [[name, *row[1:4], weight] for name, row, weight in zip(names, GRID[1:], weights, strict=True)]
    found = read_rubric([[[*GRID[0][:4], heading], *rows]])
    assert [(one.name, one.worth, len(one.levels)) for one in found] == [("Ideas", 8, 3), ("Spelling", 4, 3)]


def test_a_cover_table_row_numbers_and_a_second_table_do_not_mislead():
    cover = [["Grade 8", "Unit 3", "Period 2"], ["English", "Persuasion", "May"]]
    halves = [
        [["#", corner, *GRID[0][1:]], ["1", *row]] for corner, row in zip(("Content", "Form"), GRID[1:], strict=True)
    ]
    assert plain([cover, *halves]) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.csv", b"name,text\nAnn,An essay.", "No rubric was found"),
        ("r.csv", b"", "No rubric was found"),
        ("r.csv", b"Level,Description\nGold,Top.\nTin,Low.", "best level or the worst"),
        ("r.csv", delimited([*GRID[:2], [*GRID[2][:4], "lots"]]), '"Spelling" has the weight "lots"'),
        ("r.csv", delimited([GRID[0], *([f"C{i}", "a", "b", "c"] for i in range(21))]), "at most 20 criteria"),
        ("r.xlsx", b"not a spreadsheet", "damaged"),
        ("r.docx", b"not a document", "damaged"),
        ("r.pdf", b"%PDF-1.4", "these kinds of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_made_out_is_refused_with_its_cause(reader, name, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_rubric(reader.grids(name, content))
