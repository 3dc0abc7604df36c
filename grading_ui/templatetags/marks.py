from django import template

from grading_ui.annotation import STUDENT_WORDS, annotate
from scoring.intake.ids import in_words
from scoring.models import Essay
from scoring.models.rubrics import Criterion, Rubric, as_number
from scoring.services.sheets import Sheet, quotation

register = template.Library()
STATES = {"ready": "To mark", "unscored": "Not scored", "changed": "Changed since release", "earlier": "Replaced"}
register.filter(quotation)
register.filter("id_in_words", in_words)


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
def given(essay: Essay) -> str:
    return essay.coursework.assignment.rubric.label(essay.mark.values) if essay.mark else ""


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
def annotated(sheet: Sheet, on_paper: bool) -> str:
    """Paper has no buttons to reveal the parts or the notes."""
    found = None if on_paper else sheet.found
    return annotate(sheet.essay.text, found, STUDENT_WORDS, sheet.feedback.steps, sheet.remarks)
