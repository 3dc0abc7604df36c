"""Turn an analysis into one strength, a few next steps and one language pattern."""

import hashlib

from ml.analysis import Analysis
from ml.context import Context
from ml.feedback.advice import Advice, Feedback, Finding
from ml.feedback.aims import Aims
from ml.feedback.pattern import describe_pattern
from ml.feedback.reading import Reading
from ml.feedback.steps import PRIORITY, choose_steps, find_steps
from ml.feedback.strengths import find_strength
from ml.feedback.wording import LAST_YOUNGER_GRADE, WORDING


def compose(text: str, analysis: Analysis, context: Context, grade: int, aims: Aims | None = None) -> Feedback:
    """The same essay always gets the same feedback. A flagged one gets none: it awaits the teacher."""
    essay = Reading(text, analysis, context, aims)
    if _awaits_teacher(essay):
        return Feedback(None, [], "")
    steps = choose_steps(essay)
    strength = find_strength(essay, questioned=[step.quote for step in steps if step.quote])
    return Feedback(
        strength=_word(strength, text, grade) if strength else None,
        steps=[_word(step, text, grade) for step in steps],
        pattern=describe_pattern(essay),
    )


def steps_needed(text: str, analysis: Analysis, context: Context, aims: Aims | None = None) -> list[str]:
    """The FOCUSES that the essay's steps fall under, most urgent first. A step that suits any essay shows no need."""
    essay = Reading(text, analysis, context, aims)
    steps = [] if _awaits_teacher(essay) else find_steps(essay)
    return list(dict.fromkeys(PRIORITY[step.situation].focus for step in steps))


def is_held_by_flags(analysis: Analysis) -> bool:
    return any(flag.name != "very-short" for flag in analysis.flags)


def _awaits_teacher(essay: Reading) -> bool:
    return not essay.sentences or is_held_by_flags(essay.analysis)


def _word(finding: Finding, text: str, grade: int) -> Advice:
    wording = WORDING[finding.situation]
    variants = wording.younger if grade <= LAST_YOUNGER_GRADE else wording.older
    # Not hash(), which differs from one process to the next.
    digest = hashlib.sha256((finding.situation + text).encode(errors="replace")).digest()
    start, end = finding.quote or (None, None)
    return Advice(variants[digest[0] % len(variants)].format_map(finding.blanks), start, end)
