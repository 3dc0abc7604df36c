import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.intake.aside import Split, split_essay
from scoring.intake.text import read_text
from tests.intake.samples import ESSAY, PARAGRAPHS, ROOT, quick

ASKED = [
    "Some people say that school should start an hour later. Others worry about sports, jobs and the care of younger "
    "children in the afternoon. Should our school start later?",
    "Write a letter to Principal Okafor.",
]
TASK = "\n\n".join(ASKED)
NAME = ["Ana Ruiz", "Period 3"]
CITED = ["Works Cited", "Lee, Ann. Sleep and the Teenage Brain. Elm Press, 2019.", "https://example.org/sleep"]


def split(*paragraphs):
    return split_essay("\n\n".join(paragraphs), TASK)


def test_everything_round_the_essay_is_set_aside():
    above, below = [*NAME, *ASKED, "A Later Start"], ["Ana Ruiz", "Word count: 118", *CITED]
    result = split(*above, "Dear Mr. Okafor,", ESSAY, "Sincerely,", *below)
    assert result.text == f"Dear Mr. Okafor,\n\n{ESSAY}\n\nSincerely,"
    assert result.set_aside == above + below
    assert result.places == [0, 1, 2, 3, 4, 11, 12, 13, 14, 15]
    assert result.heading == [*NAME, "A Later Start"]


@pytest.mark.parametrize(
    "above",
    [
        [*ASKED, *NAME],
        ["SHOULD OUR SCHOOL START LATER"],
        ["1. Should our school start later?"],
        ["Prompt:", ASKED[0]],
        ["Prompt: Would a later start help?"],
        [ASKED[0].replace("younger", "small")],
        ["(118 words)", *NAME],
    ],
)
def test_a_pasted_task_is_set_aside(above):
    result = split(*above, ESSAY)
    assert (result.text, result.set_aside) == (ESSAY, above)


@pytest.mark.parametrize(
    "opening",
    [
        "School should start an hour later.",
        "Should our school start later? I think so.",
        f"{ASKED[0]} Yes.",
        f"I am tired.\n\n{ASKED[1]}",
    ],
)
def test_an_essay_that_restates_the_task_is_kept_whole(opening):
    assert split(opening, ESSAY).set_aside == []


@pytest.mark.parametrize(("above", "below"), [([], []), (NAME, []), (NAME[:1], CITED)])
def test_the_task_alone_is_what_was_handed_in(above, below):
    assert split(*above, TASK, *below).text == TASK


def test_the_heading_holds_no_other_names():
    assert split("Prompt: Describe Bo Li", *NAME, ESSAY).heading == NAME
    assert Split.of([*NAME, *CITED, "Bo Li"], range(6)).heading == NAME


@pytest.mark.parametrize(
    "below",
    [
        ["References", "Lee, A. (2019). Sleep and the teenage brain.", "My notes from class.", CITED[2]],
        ["Bibliography:", "the book that we read"],
        ["Sources: www.example.org"],
        ["Works Cited"],
        ["452 words"],
        ["Sincerely, Ana Ruiz"],
    ],
)
def test_what_follows_the_essay_is_set_aside(below):
    result = split(ESSAY, *below)
    assert (result.text, result.set_aside) == (ESSAY, below)


@pytest.mark.parametrize(
    "ending",
    [
        ["Sources", PARAGRAPHS[2]],
        ["Sources", "Most power comes from coal."],
        ["Thank you for reading."],
        ["Thank you,", "Please think about it."],
        ["I wrote 300 words."],
    ],
)
def test_the_essays_own_ending_stays(ending):
    assert split(ESSAY, *ending).set_aside == []


def test_prose_after_the_sources_or_the_signature_is_judged():
    assert split(*CITED, ESSAY).text == ESSAY
    assert split(ESSAY, *CITED, "This is a footnote.").set_aside == CITED
    assert split(ESSAY, "Yours truly,", "Ana Ruiz", "P.S. I mean it.").set_aside == ["Ana Ruiz"]


def test_the_sample_essays_are_judged_whole():
    for path in (ROOT / "scoring" / "samples" / "essays").iterdir():
        text = read_text(path.read_bytes())
        assert split_essay(text).text == text


@quick
@given(st.lists(st.sampled_from([*ASKED, *NAME, *CITED, *PARAGRAPHS, "Sincerely,", "9 words"]) | st.text()), st.data())
def test_nothing_is_lost_or_moved(lines, data):
    paragraphs = [" ".join(line.split()) for line in lines if line.split()]
    result = split(*paragraphs)
    assert result.paragraphs == paragraphs
    assert Split.of(paragraphs, result.places) == result
    assert set(result.heading) <= set(result.set_aside)
    assert Split.of(paragraphs, data.draw(st.lists(st.integers(-1, 20)))).paragraphs == paragraphs


@pytest.mark.parametrize("unit", ["a", "1", "A, ", ". ", "(", "Sources\n\n", "Sincerely,\n\n", f"{ASKED[1]}\n\n"])
def test_the_longest_essay_is_split_at_once(unit):
    start = time.process_time()
    split_essay("Works Cited\n\n" + unit * (200_000 // len(unit)), TASK)
    split_essay(unit * (200_000 // len(unit)), TASK)
    assert time.process_time() - start < 5


PROSE = "The town had two mills, and both of them closed in the same winter."


@pytest.mark.parametrize(
    "lines",
    [
        [PROSE, "Sources", "The first one I used was from history.com, and it was biased.", PROSE],
        [PROSE, "References: the poet makes many references to the Bible in this stanza."],
        ["Topic: Dogs are better than cats because they are loyal.", PROSE],
        ["1. Atticus Finch", "2. Maycomb, Alabama", PROSE],
    ],
)
def test_writing_that_only_looks_like_a_list_or_a_heading_is_judged(lines):
    assert split_essay("\n".join(lines)).set_aside == []


def test_an_apa_paper_with_a_source_named_on_the_way():
    top = ["Ana Ruiz", "PSY 101: Introduction to Psychology", "Dr. Lee", "May 4, 2026"]
    cited = ["References", "Hale, L. (2019). Why teens are tired and what we can do. Sleep Review, 4(2), 1-9."]
    later = "Also, they say on cdc.gov that we should sleep more."
    split = split_essay("\n".join([*top, PROSE, "Source: www.cdc.gov", later, *cited]))
    assert split.text == f"{PROSE}\n\n{later}"
