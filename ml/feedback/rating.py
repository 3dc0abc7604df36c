"""An element's strength in a word. The marking page and the feedback both go by it, so they agree on what is thin."""

from typing import Literal

from ml.analysis import Span

Rating = Literal["thin", "adequate", "strong"]

# Halfway between the levels that people rated: -1 ineffective, 0 adequate and 1 effective.
THIN_BELOW, STRONG_FROM = -0.5, 0.5
# The ratings were of whole essays. By that standard even a full-mark answer about a passage comes out thin.
RATED_KINDS = ("argument", "explanation")


def rating(span: Span, kind: str) -> Rating | None:
    """None where the tagger's estimate means nothing."""
    is_teachers = (span.confidence, span.strength) == (1, 0)  # as ml.discourse.relabelling makes it
    if is_teachers or kind not in RATED_KINDS:
        return None
    return "thin" if span.strength < THIN_BELOW else "strong" if span.strength >= STRONG_FROM else "adequate"
