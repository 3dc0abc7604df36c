from django import template

from ml.feedback.advice import Advice
from scoring.models.rubrics import Criterion, Rubric, as_number

register = template.Library()
STATES = {"ready": "To mark", "unscored": "Not scored", "changed": "Changed since release"}


@register.filter
def number(value: float | None) -> str:
    return "\N{EN DASH}" if value is None else as_number(value)


@register.filter
def whole_scale(criterion: Criterion) -> str:
    return criterion.between(criterion.low, criterion.high)


@register.filter
def rate(rubric: Rubric, criterion: Criterion) -> str:
    return as_number(rubric.rate(criterion))


@register.filter
def spaced(name: str) -> str:
    return name.replace("-", " ").capitalize()


@register.filter
def state_words(state: str) -> str:
    return STATES.get(state) or state.capitalize()


@register.filter
def signed(value: float, places: int = 2) -> str:
    return f"{value:+.{places}f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def quotation(advice: Advice, text: str) -> str:
    """The student's words that the advice is about, with an ellipsis where a sentence was cut short."""
    if advice.start is None or advice.end is None:
        return ""
    quoted, following = text[advice.start : advice.end], text[advice.end : advice.end + 1]
    return quoted + "…" * (following not in ("", "\n") and quoted[-1:] not in '.!?"\u201d')
