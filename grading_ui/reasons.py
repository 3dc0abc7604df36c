"""The largest parts of a suggestion, in plain words."""

from dataclasses import dataclass

from ml.suggestion import Suggestion

# For each group of the hat's features: what it means when it raises a mark, and when it lowers one.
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
    "Own words": ("It is put in the student's own words.", "It stays close to the wording of the task or passage."),
}


@dataclass(frozen=True)
class Reason:
    name: str
    value: float
    words: str


def main_reasons(suggestion: Suggestion) -> list[Reason]:
    parts = [part for part in suggestion.parts if part.name in WORDING][:3]
    return [Reason(part.name, part.value, WORDING[part.name][part.value < 0]) for part in parts]
