"""Turn an analysis into one strength, a few next steps and one language pattern."""

import hashlib

from ml.analysis import Analysis
from ml.context import Context
from ml.feedback.advice import Advice, Feedback, Finding
from ml.feedback.pattern import describe_pattern
from ml.feedback.reading import Reading
from ml.feedback.steps import find_steps
from ml.feedback.strengths import find_strength
from ml.feedback.wording import LAST_YOUNGER_GRADE, WORDING


def compose(text: str, analysis: Analysis, context: Context, grade: int) -> Feedback:
    """The same essay always gets the same feedback. A flagged one gets none: it awaits the teacher."""
    essay = Reading(text, analysis, context)
    if not essay.sentences or any(flag.name != "very-short" for flag in analysis.flags):
        return Feedback(None, [], "")
    steps = find_steps(essay)
    strength = find_strength(essay, questioned=[step.quote for step in steps if step.quote])
    return Feedback(
        strength=_word(strength, text, grade) if strength else None,
        steps=[_word(step, text, grade) for step in steps],
        pattern=describe_pattern(essay),
    )


def _word(finding: Finding, text: str, grade: int) -> Advice:
    wording = WORDING[finding.situation]
    variants = wording.younger if grade <= LAST_YOUNGER_GRADE else wording.older
    # Not hash(), which differs from one process to the next.
    digest = hashlib.sha256((finding.situation + text).encode(errors="replace")).digest()
    start, end = finding.quote or (None, None)
    return Advice(variants[digest[0] % len(variants)].format_map(finding.blanks), start, end)
