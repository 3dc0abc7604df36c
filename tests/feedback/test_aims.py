import pytest

from ml.analysis import Flag, Note
from ml.feedback.aims import FOCUSES, USUAL_REQUIRED, Aims
from ml.feedback.steps import PRIORITY
from tests.feedback.essays import BREAK, Composed, Part, filler
from tests.feedback.test_steps import BIRDS, ENDING, EVIDENCE, OBJECTION, OPINION, SHADE, SOUND, run_on

USUAL = USUAL_REQUIRED["argument"]
BOTH_SIDES = Aims((*USUAL, "Counterclaim", "Rebuttal"))


@pytest.mark.parametrize(
    ("label", "in_argument", "in_explanation"),
    [
        ("Lead", "no-introduction", "no-introduction"),
        ("Position", "no-opinion", "no-main-idea"),
        ("Claim", "no-reason", "no-point"),
        ("Counterclaim", "no-other-side", "no-other-side"),
        ("Rebuttal", "no-answer", "no-answer"),
        ("Concluding Statement", "no-closing", "no-closing"),
    ],
)
def test_a_required_element_is_asked_for_even_in_a_strong_essay(label, in_argument, in_explanation):
    for kind, situation in [("argument", in_argument), ("explanation", in_explanation)]:
        assert Composed(filler(3), kind=kind, quality=5.5, aims=Aims((label,))).situations == [situation]
        found = Composed(Part(label, filler(3), confidence=0.3), kind=kind, quality=5.5, aims=Aims((label,)))
        assert found.needs == []


@pytest.mark.parametrize(
    ("kind", "situation"), [("argument", "no-example"), ("explanation", "no-detail"), ("source-response", "no-source")]
)
def test_required_evidence_is_asked_for_in_words_that_suit_the_kind(kind, situation):
    assert Composed(OPINION, kind=kind, quality=5, aims=Aims(("Position", "Evidence"))).situations == [situation]


def test_a_focus_makes_a_usual_element_worth_asking_a_strong_essay_for():
    assert Composed(SHADE, EVIDENCE, quality=5, aims=Aims(USUAL)).needs == []
    assert Composed(SHADE, EVIDENCE, quality=5, aims=Aims(USUAL, "opinion")).situations == ["no-opinion"]


@pytest.mark.parametrize(
    ("more", "situations"),
    [
        ((), ["no-other-side"]),
        ((OBJECTION,), ["unanswered-other-side"]),
        (("Some people say that trees cost a lot.",), ["no-answer"]),
        (("Some people say that trees cost a lot, but seeds are free.",), ["why-it-matters"]),
        ((OBJECTION, Part("Rebuttal", "Seeds are free.", confidence=1)), ["why-it-matters"]),
    ],
)
def test_the_other_side_and_then_its_answer_are_asked_for_unless_words_hint_at_them(more, situations):
    assert Composed(*SOUND, *more, ENDING, aims=BOTH_SIDES).situations == situations


@pytest.mark.parametrize(
    ("pieces", "kind"),
    [
        (("Trees are tall.",), "argument"),
        ((OPINION, BREAK, BIRDS, BREAK, ENDING), "argument"),
        ((OPINION, BREAK, SHADE, EVIDENCE, filler(10), BREAK, "Leaves are fun to jump in."), "argument"),
        (("Bees are clever.",), "source-response"),
    ],
)
def test_what_is_not_required_is_not_asked_for(pieces, kind):
    assert Composed(*pieces, kind=kind).needs
    assert Composed(*pieces, kind=kind, aims=Aims(())).needs == []


@pytest.mark.parametrize("kind", ["narrative", "summary"])
def test_untagged_kinds_are_never_told_that_an_element_is_missing(kind):
    assert Composed(filler(3), kind=kind, aims=BOTH_SIDES).steps == Composed(filler(3), kind=kind).steps


def test_the_focus_goes_first():
    assert Composed(run_on(55)).needs == ["opinion", "evidence", "sentences"]
    assert Composed(run_on(55), aims=Aims(USUAL, "sentences")).needs == ["sentences", "opinion", "evidence"]


def test_a_focus_on_language_points_to_the_sentence_with_most_notes():
    notes = [Note(start, start + 2, "spelling", "spelling", "Check.", None) for start in (0, 16, 21)]
    essay = Composed("Trees are tall.", "They giv shaid.", notes=notes, aims=Aims(USUAL, "language"))
    assert essay.steps[0] == ("check-sentence", "They giv shaid.")


def test_each_focus_has_its_own_step_for_when_no_rule_fires():
    essays = [Composed(*SOUND, ENDING, aims=Aims(USUAL, focus)) for focus in FOCUSES]
    assert len({essay.situations[0] for essay in essays}) == len(FOCUSES)
    assert not any(essay.needs for essay in essays)


def test_every_step_falls_under_a_focus_and_every_focus_has_a_step():
    assert {rank.focus for rank in PRIORITY.values()} == set(FOCUSES)


def test_a_flagged_essay_is_in_no_group():
    assert Composed("Trees are tall.", flags=[Flag("off-topic", "")]).needs == []
