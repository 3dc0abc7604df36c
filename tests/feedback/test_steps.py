import pytest

from ml.analysis import TRAITS
from tests.feedback.essays import BREAK, Composed, Part, filler

LEAD = Part("Lead", "Our yard is bare.")
OPINION = Part("Position", "We should plant trees.")
SHADE = Part("Claim", "Trees give us shade.")
BIRDS = Part("Claim", "Birds would come to live in them.")
EVIDENCE = Part("Evidence", "Last June the slide was too hot to touch.")
OBJECTION = Part("Counterclaim", "Some say that trees cost a lot.")
ENDING = Part("Concluding Statement", "Let us start digging.")
SOUND = (LEAD, OPINION, BREAK, SHADE, EVIDENCE, BREAK)


def run_on(words):
    return "We ran" + " on" * (words - 2) + "."


def test_the_opinion_comes_before_reasons():
    assert Composed("Trees are tall.").steps == [("no-opinion", None), ("no-reason", None)]


@pytest.mark.parametrize(
    "essay",
    [
        Composed(Part("Position", OPINION.text, confidence=0.25)),
        Composed("I think we need trees."),
        Composed("Trees are tall.", quality=5),
    ],
)
def test_an_opinion_that_may_be_there_is_not_asked_for(essay):
    assert "no-opinion" not in essay.situations


def test_an_unclear_opinion_is_quoted():
    assert Composed(Part("Position", "Yes we should.", strength=-0.8)).steps[0] == ("unclear-opinion", "Yes we should.")


def test_a_reason_without_evidence_is_quoted():
    assert Composed(*SOUND, BIRDS, BREAK, ENDING).steps == [("point-without-example", BIRDS.text)]


@pytest.mark.parametrize(
    "pieces",
    [
        pytest.param((LEAD, OPINION, BIRDS, BREAK, SHADE, EVIDENCE), id="previewed"),
        pytest.param((OPINION, BIRDS, SHADE, EVIDENCE), id="previewed in one paragraph"),
        pytest.param((*SOUND, BIRDS, ENDING), id="recalled in the ending"),
        pytest.param((*SOUND, EVIDENCE, BIRDS), id="evidence first"),
        pytest.param((*SOUND, BIRDS, filler(3)), id="untagged words follow"),
        pytest.param((*SOUND, Part("Claim", BIRDS.text, confidence=0.4)), id="unsure"),
    ],
)
def test_a_reason_that_may_need_no_evidence_is_left_alone(pieces):
    assert "point-without-example" not in Composed(*pieces).situations


def test_short_evidence_gets_a_detail_and_long_evidence_a_link_to_the_point():
    short = Part("Evidence", "It gets hot out there.", strength=-0.8)
    long = Part("Evidence", filler(5) + " Nobody likes it.", strength=-0.8)
    assert Composed(OPINION, SHADE, short).steps == [("thin-evidence", short.text)]
    assert Composed(OPINION, SHADE, long).steps == [("loose-evidence", "Nobody likes it.")]


def test_a_paragraph_that_ends_on_a_quotation():
    quotation = '"One oak cools a whole yard."'
    assert Composed(*SOUND, f"A ranger wrote, {quotation}").steps == [("unexplained-quotation", quotation)]
    assert "unexplained-quotation" not in Composed(*SOUND, f"A ranger wrote, {quotation} We need one.").situations


def test_the_other_side_is_raised_only_when_the_student_left_it_unanswered():
    assert Composed(*SOUND, OBJECTION).steps == [("unanswered-other-side", OBJECTION.text)]
    for rest in [(), (OBJECTION, Part("Rebuttal", "Seeds are free.", 0.25)), (OBJECTION, "But seeds are free.")]:
        assert Composed(*SOUND, *rest).situations == ["why-it-matters"]


def test_the_ending_comes_before_the_opening():
    essay = Composed(OPINION, BREAK, SHADE, EVIDENCE, filler(10), BREAK, "Leaves are fun to jump in.", BREAK, "Thanks.")
    assert essay.steps == [("no-ending", "Leaves are fun to jump in."), ("no-opening", OPINION.text)]


def test_a_long_sentence_goes_ahead_of_evidence_only_when_severe():
    assert Composed(*SOUND, run_on(49), BREAK, BIRDS).situations == ["point-without-example"]
    assert Composed(*SOUND, run_on(50), BREAK, BIRDS).situations == ["point-without-example", "long-sentence"]
    severe = Composed(*SOUND, run_on(80), BREAK, BIRDS)
    assert severe.steps[0] == ("long-sentence", "We ran" + " on" * 23)
    assert "80 words" in severe.feedback.steps[0].text


def test_a_long_paragraph_is_divided_where_a_new_idea_starts():
    pieces = (filler(5), "Another use is fruit.", filler(11))
    assert Composed(*pieces, kind="explanation").steps == [("new-paragraph", "Another use is fruit.")]
    assert Composed(filler(16), kind="explanation").situations == ["long-paragraph"]
    assert Composed(*pieces, kind="summary").situations == ["check-summary"]


@pytest.mark.parametrize(("lowest", "first"), [("sentences", "long-sentence"), ("organization", "long-paragraph")])
def test_the_lowest_trait_breaks_a_tie(lowest, first):
    traits = dict.fromkeys(TRAITS, 3) | {lowest: 2}
    assert Composed(run_on(55), filler(16), kind="explanation", traits=traits).situations[0] == first


def test_a_second_point_with_no_linking_word():
    assert Composed(*SOUND, BIRDS, ENDING).situations == ["why-it-matters"]
    assert Composed(*SOUND, BIRDS, EVIDENCE).steps == [("unlinked-point", BIRDS.text)]
    assert Composed(*SOUND, Part("Claim", "Secondly, birds would come."), EVIDENCE).situations == ["why-it-matters"]


def test_an_accomplished_argument_is_asked_to_test_a_reason():
    essay = Composed(LEAD, OPINION, BREAK, BIRDS, EVIDENCE, BREAK, ENDING, quality=5.5)
    assert essay.steps == [("test-reason", BIRDS.text)]


def test_a_story_gets_story_advice():
    essay = Composed("Then we woke. Then we ate. Then we swam. Then we left.", kind="narrative")
    assert essay.steps == [("same-story-opening", "Then we ate."), ("no-feeling", None), ("no-speech", None)]
    assert "4" in essay.feedback.steps[0].text
    assert "“Then”" in essay.feedback.steps[0].text


def test_a_summary_is_asked_to_reword_but_not_to_reword_a_quotation():
    taken = "Bees dance to show the way."
    assert Composed(taken, kind="summary", copied=[taken]).steps == [("close-to-source", taken)]
    assert Composed(f'"{taken}"', kind="summary", copied=[taken]).situations == ["check-summary"]


def test_a_response_is_asked_for_the_text():
    assert Composed("Bees are clever.", kind="source-response").steps == [("no-source", None)]
    assert Composed("The text says bees dance.", kind="source-response").situations == ["why-it-matters"]
