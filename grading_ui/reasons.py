"""The parts of a suggestion, and the largest of them in plain words."""

from collections import defaultdict
from dataclasses import dataclass

from ml.standard.emphasis import TOPIC
from ml.standard.suggestion import Part
from scoring.models import Rubric
from scoring.services.standards import Suggestions

# For each group of features: what it means when it raises a mark, and when it lowers one.
WORDING = {
    "Development": ("It is developed at greater length than most.", "It is shorter than most, so less is developed."),
    "Ideas": ("Its points are explained more fully than most.", "Its points are explained less fully than most."),
    "Organization": (
        "Its opening, paragraphs and ending are clearer than most.",
        "Its opening, paragraphs or ending are less clear than most.",
    ),
    "Opinion and reasons": (
        "Its opinion and reasons are set out more clearly than most.",
        "Its opinion or reasons are thinner than most.",
    ),
    "Evidence": ("It gives more, or fuller, evidence than most.", "It gives less, or thinner, evidence than most."),
    "Flow": ("Its sentences follow on better than most.", "Its sentences are less linked, or repeat more, than most."),
    "Word choice": (
        "Its words are more varied and exact than most.",
        "Its words are plainer or more repeated than most.",
    ),
    "Sentences": (
        "Its sentences are better built than most.",
        "Its sentences are less controlled or varied than most.",
    ),
    "Spelling and grammar": (
        "Its spelling and grammar are cleaner than most.",
        "It has more spelling and grammar slips than most.",
    ),
    # Wording can be rated well while much of it is taken, so nothing is said of whose words they are.
    "Own words": ("Its wording is rated above most.", "It stays close to the wording of the task or passage."),
    TOPIC: (
        "It shares words with the essays that you marked higher.",
        "It shares fewer words with the essays that you marked higher.",
    ),
}


@dataclass(frozen=True)
class Reason:
    name: str
    value: float
    words: str


@dataclass(frozen=True)
class Breakdown:
    """From a typical essay, part by part, to a suggestion. The chart is drawn from it."""

    name: str
    mark: str
    base: float
    parts: list[Part]
    estimate: float
    reasons: list[Reason]


def main_reasons(parts: list[Part]) -> list[Reason]:
    named = [part for part in parts if part.name in WORDING][:3]
    return [Reason(part.name, part.value, WORDING[part.name][part.value < 0]) for part in named]


def total_breakdown(rubric: Rubric, suggestions: Suggestions) -> Breakdown:
    """In the points of the total. Each criterion is rounded to its own scale, and that is a part too."""
    base, sums = 0.0, defaultdict[str, float](float)
    for criterion in rubric.judged:
        one, rate = suggestions[criterion.pk], rubric.rate(criterion)
        base += rate * one.base
        for part in one.parts:
            sums[part.name] += rate * part.value
    parts = sorted((Part(*part) for part in sums.items()), key=lambda part: -abs(part.value))
    marks = {pk: one.mark for pk, one in suggestions.items()}
    total = rubric.total(marks)
    parts.append(Part("Rounding to levels", total - base - sum(sums.values())))
    name = "The total" if rubric.judged == rubric.parts else "All that is suggested"
    return Breakdown(name, rubric.label(marks), base, parts, total, main_reasons(parts))


def breakdowns(rubric: Rubric, suggestions: Suggestions) -> list[Breakdown]:
    each = [
        Breakdown(criterion.name, criterion.label(one.mark), one.base, one.parts, one.estimate, main_reasons(one.parts))
        for criterion in rubric.judged
        if (one := suggestions.get(criterion.pk))
    ]
    return [total_breakdown(rubric, suggestions), *each] if each[1:] else each
