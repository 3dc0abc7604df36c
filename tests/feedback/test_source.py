import pytest

from tests.feedback.essays import Composed, Part

TASK = "Explain how the bees in the hive find their food."
TAKEN = "A worker who finds flowers dances to show the way."
NEXT = "Her sisters follow the dance with their feelers."
PASSAGE = f"The Busy Little Hive. Every summer morning the whole colony wakes early and sets to work. {TAKEN} {NEXT}"
OWN = "One worker guides the others to the flowers by moving in a pattern."


def answer(*pieces, kind="source-response", **more):
    return Composed(*pieces, kind=kind, task=TASK, passage=PASSAGE, **more)


@pytest.mark.parametrize("kind", ["summary", "source-response"])
def test_a_sentence_taken_from_the_passage_gets_the_step_and_never_the_praise(kind):
    essay = answer(Part("Position", TAKEN, 0.9, 0.9), OWN, OWN, kind=kind, copied=[TAKEN])
    assert essay.steps[0] == ("close-to-source", TAKEN)
    assert essay.strength[1] == OWN


@pytest.mark.parametrize("kind", ["summary", "source-response", "argument"])
def test_a_copy_with_slips_in_it_is_not_praised(kind):
    assert answer("A worker who finds flours dances to show the way.", kind=kind).strength is None


def test_a_part_is_not_praised_for_the_passages_details():
    evidence = Part(
        "Evidence", f"Bees are rather clever animals. {NEXT} That is neat, and they never get lost.", 0.9, 1
    )
    assert answer(evidence, kind="argument", copied=[NEXT]).strength[0] == "shares-idea"


def test_words_from_the_question_need_no_rewording():
    opening = "how the bees in the hive find their food"
    assert "close-to-source" not in answer(f"I know {opening}.", OWN, kind="summary", copied=[opening]).situations


def test_a_sentence_in_the_middle_of_a_quotation_is_known_to_be_quoted():
    essay = answer(f'"So it goes. {TAKEN} And so on."', OWN, copied=[TAKEN])
    assert "close-to-source" not in essay.situations


def test_cited_words_need_only_their_quotation_marks():
    assert answer(f"The text says {TAKEN}", OWN, copied=[TAKEN]).situations == ["unmarked-quotation"]


def test_a_summary_made_of_quotations_is_asked_for_its_own_words():
    assert answer(f'"{TAKEN}"', OWN, kind="summary", copied=[TAKEN]).steps == [("quoted-summary", f'"{TAKEN}"')]
    assert answer(f'"{TAKEN}"', OWN, OWN, OWN, kind="summary", copied=[TAKEN]).situations == ["check-task"]


def test_a_summary_is_asked_about_the_writers_own_view():
    assert answer(OWN, "I think bees are great.", kind="summary").steps == [("own-view", "I think bees are great.")]


def test_a_summary_with_no_fault_goes_back_to_the_question_or_the_text_unless_it_is_accomplished():
    assert answer(OWN, kind="summary").situations == ["check-task"]
    assert Composed(OWN, kind="summary").situations == ["check-summary"]
    assert answer(OWN, kind="summary", quality=5).situations == ["sum-up"]


@pytest.mark.parametrize(
    ("pieces", "step"),
    [
        ((OWN,), ("no-source", None)),
        ((Part("Evidence", OWN, strength=-0.9),), ("exact-words", OWN)),
        (('I read "The Busy Little Hive".', OWN), ("exact-words", OWN)),
        (('She "dances to show the way".', OWN), ("key-word", '"dances to show the way"')),
        (('She "dances to show the way, I read.', OWN), ("key-word", '"dances to show the way, I read')),
        (('She "dances to show the way".', "This shows that bees can talk."), ("another-detail", None)),
    ],
)
def test_a_response_is_taken_one_step_further_in_using_the_text(pieces, step):
    assert answer(*pieces).steps == [step]


def test_a_response_is_praised_for_explaining():
    assert answer(OWN, "This shows that bees can talk.").strength == (
        "explains-source",
        "This shows that bees can talk.",
    )
