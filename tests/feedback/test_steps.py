import pytest

from ml.analysis import TRAITS
from ml.feedback.aims import Aims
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


@pytest.mark.parametrize(
    ("rest", "passage", "situation"),
    [
        ("", "", "thin-evidence"),
        ("", "Oaks are tall.", "thin-source-evidence"),
        (filler(5), "", "thin-evidence"),
        (f"For example, it is dry. {filler(5)}", "", "loose-evidence"),
        (f"For example, it is dry. {filler(5)} This shows our need.", "", "thin-evidence"),
    ],
)
def test_thin_evidence_is_quoted_from_its_start_and_asked_for_what_it_lacks(rest, passage, situation):
    thin = Part("Evidence", f"it gets hot out there. {rest}".strip(), strength=-0.8)
    essay = Composed(OPINION, SHADE, "We know that", thin, passage=passage)
    assert essay.steps[0] == (situation, "it gets hot out there.")


def test_the_thinnest_evidence_is_named_ahead_of_a_reason_without_any():
    thin, thinner = Part("Evidence", "It is just nicer.", strength=-0.6), Part("Evidence", "We all like it.", 0.8, -0.9)
    essay = Composed(*SOUND, BIRDS, BREAK, SHADE, thin, BREAK, SHADE, thinner, BREAK, ENDING)
    assert essay.steps[0] == ("thin-evidence", thinner.text)
    assert "point-without-example" not in essay.situations


def test_thin_evidence_is_named_even_when_it_is_a_run_on():
    essay = Composed(OPINION, SHADE, Part("Evidence", run_on(80), strength=-0.8))
    assert essay.situations == ["long-sentence", "thin-evidence"]


@pytest.mark.parametrize("pieces", [("Our town should plant trees.",), ("Trees are tall.", ENDING)])
def test_an_opinion_that_is_implied_is_not_asked_for(pieces):
    assert "no-opinion" not in Composed(*pieces).situations


@pytest.mark.parametrize("word", ["cause", "becuase", "since"])
def test_a_reason_in_everyday_words_is_not_asked_for(word):
    assert "no-reason" not in Composed(OPINION, f"We need them {word} it is hot.").situations


def test_an_answer_late_in_the_objections_paragraph_counts():
    assert "unanswered-other-side" not in Composed(*SOUND, OBJECTION, filler(6), "Yet seeds are free.").situations
    assert "unanswered-other-side" in Composed(*SOUND, OBJECTION, filler(6), BREAK, "Yet it is hot.").situations


def test_speech_that_ends_an_anecdote_needs_no_explaining():
    assert "unexplained-quotation" not in Composed(*SOUND, 'My aunt told me, "Go and sit in the shade."').situations


def test_an_essay_that_stops_in_mid_sentence():
    cut = "And so I hope that you will think about planting some"
    assert Composed(filler(3), cut, kind="explanation").steps[0] == ("unfinished", cut)
    for pieces in [(filler(3), BREAK, "Yours, Ann"), (cut, BREAK, filler(3), cut)]:
        assert "unfinished" not in Composed(*pieces, kind="explanation").situations


def test_a_repeated_pronoun_is_replaced_by_a_name():
    essay = Composed("They dig. They sow. They weed. They reap.", kind="summary")
    assert essay.steps[0] == ("same-pronoun", "They sow.")


def test_steps_on_form_alone_are_joined_by_one_on_ideas_that_shows_no_need():
    essay = Composed(*SOUND, run_on(55), BREAK, ENDING)
    assert (essay.situations, essay.needs) == (["long-sentence", "why-it-matters"], ["sentences"])


def test_a_reason_that_is_argued_is_built_on_rather_than_one_that_is_only_listed():
    listed, argued = Part("Claim", "and we could all eat the fruit.", 0.9, 0.9), Part("Claim", BIRDS.text, 0.4)
    pieces = (LEAD, OPINION, listed, BREAK, argued)
    assert Composed(*pieces, EVIDENCE).steps == [("real-example", BIRDS.text)]
    assert Composed(*pieces, Part("Evidence", "For example, wrens nest.")).steps == [("why-it-matters", BIRDS.text)]
    assert Composed(LEAD, OPINION, listed, BREAK, EVIDENCE, quality=5).steps == [("test-reason", OPINION.text)]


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
    assert Composed(*pieces, kind="explanation").steps[0] == ("new-paragraph", "Another use is fruit.")
    assert Composed(filler(16), kind="explanation").situations[0] == "long-paragraph"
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
    assert essay.steps == [("no-feeling", None), ("same-story-opening", "Then we ate."), ("no-speech", None)]
    assert "4" in essay.feedback.steps[1].text
    assert "“Then”" in essay.feedback.steps[1].text


def test_a_story_about_oneself_is_asked_for_ones_own_feeling_and_the_words_that_were_said():
    essay = Composed("I lost my kite.", "Dad told me to climb for it.", kind="narrative")
    assert essay.steps == [("no-own-feeling", None), ("reported-speech", "Dad told me to climb for it.")]
    assert Composed("I was so mad.", kind="narrative").situations == ["no-speech"]


def test_a_story_is_divided_where_time_moves_on_and_never_inside_speech():
    turn, speech = "Soon the bell rang.", '"Wait here. Later we can go home," she said.'
    essay = Composed(filler(4), turn, filler(3), speech, filler(8), kind="narrative", quality=5)
    assert essay.steps[0] == ("new-scene", turn)


def test_labels_on_a_story_bring_no_argument_advice():
    aims = Aims(("Position", "Counterclaim", "Rebuttal"), "other-side")
    labelled = Composed(OPINION, OBJECTION, Part("Evidence", "It is hot.", strength=-1), kind="narrative", aims=aims)
    assert labelled.feedback == Composed(OPINION.text, OBJECTION.text, "It is hot.", kind="narrative").feedback
