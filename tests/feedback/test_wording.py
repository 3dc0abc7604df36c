import re
from statistics import mean

from ml.feedback.steps import PRIORITY
from ml.feedback.wording import STEPS, WORDING
from tests.feedback.essays import Composed

NEVER = re.compile(
    r"\b(weak|ineffective|nonsense|english|ability|effort|lazy|smart|talent\w*|cop(y|ied)|plagiari\w+|true|correct"
    r"|convincing|moving|write more|harder words|cohesion|(?<!quotation )marks?|scores?|grades?|classmates?|teacher)\b"
    r"|\d\.\d",
    re.IGNORECASE,
)
YOUNGER = [variant for wording in WORDING.values() for variant in wording.younger]
OLDER = [variant for wording in WORDING.values() for variant in wording.older]


def test_no_wording_says_what_must_never_be_said():
    assert [variant for variant in YOUNGER + OLDER if NEVER.search(variant)] == []


def test_every_ranked_step_has_wording():
    assert set(PRIORITY) <= set(STEPS)


def test_every_step_that_asks_for_new_words_offers_a_starter():
    bare = {name for name, wording in STEPS.items() if not all("___" in v for v in wording.younger + wording.older)}
    assert bare == {
        *("new-paragraph", "new-scene", "long-paragraph", "long-sentence", "check-sentence", "proofread"),
        *("unfinished", "unmarked-quotation", "same-pronoun"),
    }


def test_missing_parts_are_asked_about():
    for name, wording in STEPS.items():
        if name.startswith("no-") and name != "no-opening":
            assert all("?" in variant for variant in wording.younger + wording.older)


def test_younger_students_get_shorter_wording():
    assert mean(map(len, YOUNGER)) < 0.8 * mean(map(len, OLDER))
    assert Composed("Trees are tall.", grade=6).feedback.steps[0].text in STEPS["no-opinion"].younger
    assert Composed("Trees are tall.", grade=7).feedback.steps[0].text in STEPS["no-opinion"].older


def test_a_class_with_one_problem_gets_every_variant():
    said = {Composed(f"I saw {count} trees.").feedback.steps[0].text for count in range(30)}
    assert said == set(STEPS["no-opinion"].older)
