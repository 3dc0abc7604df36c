import pytest

from scoring.intake.aside import split_essay
from tests.intake.samples import ESSAY

BLOCKS = [
    ["Ana Ruiz"],
    ["Ana Ruiz", "Ms. Lee", "English 8, Period 3", "4 May 2026", "Why School Should Start Later"],
    ["Name: Ana Ruiz", "Teacher: Mr. Okafor", "Date: 5/4/26"],
    ["Name: ana ruiz   Date: 5/4/26   Period: 3"],
    ["Ana Ruiz - 3rd period - May 4, 2026"],
    ["Is It Time for a Change?", "by Ana Ruiz"],
    ["ana ruiz", "period 3"],
    ["The Case for a Later Start"],
    ["Should School Start Later?"],
    ["Why our school should start later"],
    ["A later start"],
    ["Ana Ruiz", "Mrs. van Dyke", "AP English Language", "Monday, May 4"],
]
NAMES = ["José Muñoz", "Zoë O'Neil", "DeShawn King Jr.", "Nguyễn Văn An", "María de la Cruz", "李明", "ANA RUIZ"]
NAMES += ["Mary-Kate J. Smith", "Ruiz, Ana", "Will May", "Aaliyah", "Kevin To", "Thanh Do", "To Minh Anh", "Yu-Na You"]


def parts(text):
    split = split_essay(text)
    return split.text, split.set_aside


@pytest.mark.parametrize("block", BLOCKS + [[name] for name in NAMES], ids=" / ".join)
def test_a_name_block_is_set_aside(block):
    assert parts("\n\n".join([*block, ESSAY])) == (ESSAY, block)


@pytest.mark.parametrize(
    "opening",
    [
        "Dear Principal,",
        "Dear Mr. Lee",
        "Mr. Lee,",
        "To the Principal",
        "To Whom It May Concern",
        "I Disagree",
        "Phones are bad.",
        "Stop.",
        "My name is Ana Ruiz and I am in grade 8.",
        "On May 4, 2026 our school changed",
        "Mr. Lee said so.",
        "School: a place that most of us would rather not be at seven.",
        "PHONES SHOULD NOT BE ALLOWED IN CLASS.",
        "Join the\n\nSeagoing Cowboys today.",
        "Luke\n\nwas a cowboy.",
        "Electoral College\n\n, what is so great about it?",
        "If schools offer",
        "In my opinion",
        "Phones should be banned",
        "Florida Senator-",
        "Bang!",
        "Beep! Beep! Beep!",
        '"Wake Up, Ana!"',
    ],
)
def test_the_essays_own_opening_stays(opening):
    essay = f"{opening}\n\n{ESSAY}"
    assert parts(essay) == (essay, [])
    assert parts(f"Ana Ruiz\n\nPeriod 3\n\n{essay}") == (essay, ["Ana Ruiz", "Period 3"])


def test_a_list_of_short_lines_has_no_title():
    assert parts("Sleep\n\nWarm bed\n\nDark room") == ("Sleep\n\nWarm bed\n\nDark room", [])


@pytest.mark.parametrize("block", [["Name:"], ["Name: Ana Ruiz", "Date: 5/4/26"], ["Ana Ruiz", "Ms. Lee", "Period 3"]])
def test_an_unfilled_template_has_no_essay(block):
    assert parts("\n\n".join(block)) == ("", block)


@pytest.mark.parametrize("answer", ["Photosynthesis", "It was on May 4.", "Mr. Lee said so."])
def test_a_short_answer_under_a_name_is_the_essay(answer):
    assert parts(f"Name: Ana Ruiz\n\n{answer}") == (answer, ["Name: Ana Ruiz"])
