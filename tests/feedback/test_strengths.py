import pytest

from ml.analysis import Flag, Note
from ml.context import KINDS
from ml.feedback.advice import Feedback
from tests.feedback.essays import Composed, Part

OPINION = Part("Position", "We should plant trees.")
REASON = Part("Claim", "Trees give us shade.")


def test_the_best_attempt_is_praised():
    assert Composed(OPINION, Part("Claim", REASON.text, strength=0.8)).strength == ("gives-reason", REASON.text)
    assert Composed(Part("Position", OPINION.text, strength=0.8), REASON).strength == ("states-opinion", OPINION.text)


def test_a_doubtful_span_is_not_named():
    assert Composed(Part("Position", OPINION.text, confidence=0.4)).strength == ("shares-idea", OPINION.text)


def test_a_reply_is_praised_only_with_something_to_reply_to():
    reply = Part("Rebuttal", "But the seeds are free.")
    assert Composed(OPINION, Part("Counterclaim", "They cost a lot."), reply).strength[0] == "answers-other-side"
    assert Composed(OPINION, reply).strength[0] == "states-opinion"


def test_a_sentence_that_a_step_questions_is_not_also_praised():
    essay = Composed(Part("Position", "Yes we should.", 0.95, -0.6), Part("Claim", REASON.text, 0.5))
    assert essay.steps[0] == ("unclear-opinion", "Yes we should.")
    assert essay.strength == ("gives-reason", REASON.text)


def test_copied_and_quoted_words_are_passed_over():
    best = Part("Position", OPINION.text, strength=1)
    assert Composed(best, REASON, copied=["should plant trees"]).strength == ("gives-reason", REASON.text)
    quoted = Part("Evidence", '"One oak cools a whole yard."', strength=1)
    assert Composed(OPINION, quoted).strength == ("states-opinion", OPINION.text)
    assert Composed(best, copied=[OPINION.text]).strength is None


def test_the_students_own_part_of_a_sentence_can_be_praised():
    essay = Composed("Schools should plant trees since our yard is hot.", copied=["Schools should plant trees"])
    assert essay.strength == ("shares-idea", "since our yard is hot.")


def test_own_words_are_praised_only_when_the_passage_is_known():
    own = "Workers dance to show where the flowers are."
    assert Composed(own, kind="summary", passage="A worker who finds flowers flies home.").strength[0] == "retells"
    assert Composed(own, kind="summary", passage="Whales sing.").strength[0] == "shares-idea"
    assert Composed(own, kind="summary").strength[0] == "shares-idea"


def test_evidence_is_praised_for_its_example():
    example = "For example, our slide was too hot to touch."
    evidence = Part("Evidence", f"Summer is a hard time. {example}", strength=0.8)
    assert Composed(OPINION, evidence).strength == ("gives-example", example)


def test_a_clean_sentence_with_an_idea_is_praised_ahead_of_a_longer_one():
    garbled, clean = "We plaed the gaim all day and all night.", "The ball rolled under the van."
    notes = [Note(3, 8, "spelling", "spelling", "Check.", None)]
    assert Composed(garbled, clean, kind="narrative", notes=notes).strength == ("tells-story", clean)
    signpost = "This piece of the text supports my claim about it."
    assert Composed(signpost, clean, kind="summary").strength[1] == clean


def test_speech_in_a_story_is_the_students_own():
    speech = '"Get back in the boat right now," she said.'
    assert Composed("Our family went to the lake one summer.", speech, kind="narrative").strength[0] == "uses-speech"


@pytest.mark.parametrize("kind", KINDS)
def test_one_sentence_gets_a_strength_and_a_step(kind):
    essay = Composed("Dogs run.", kind=kind, flags=[Flag("very-short", "")])
    assert essay.strength[1] == "Dogs run."
    assert len(essay.steps) >= 1


def test_a_flagged_essay_awaits_the_teacher():
    flags = [Flag("very-short", ""), Flag("repeated", "")]
    assert Composed(OPINION, REASON, flags=flags).feedback == Feedback(None, [], "")
