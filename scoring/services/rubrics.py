"""Stores, copies, edits and imports rubrics. An assignment has a copy of its own, so no edit reaches another."""

import re
from copy import copy

from django.core.files import File
from django.db import transaction

from ml.scale import Scale
from ml.standard.standard import OVERALL
from scoring.intake.documents import Unreadable
from scoring.intake.limits import MAX_CRITERIA, MAX_RUBRIC_BYTES, MB
from scoring.intake.reader import Reader
from scoring.intake.rubrics import ReadCriterion, read_rubric
from scoring.models import Assignment, Coursework, Criterion, CriterionMark, Rubric, User
from scoring.services import Refused

MOST_CARRIED = 5  # earlier assignments
# The first that a criterion's name matches. What the models cannot know comes before what they might.
TRAIT_WORDS = {
    "conventions": r"convention|gramma|spelling|punctuat|mechanic|usage|technical accuracy",
    "": r"accura|\b(fact|cit|source|format|mla\b|apa\b|chicago)|research|original|creativ|voice|understand",
    "sentences": r"sentence|syntax|fluency",
    "vocabulary": r"vocab|word choice|diction|language|style",
    "cohesion": r"cohe[sr]|transition|flow|linking",
    "organization": r"organi[sz]|structure|paragraph|introduction|conclusion",
    "ideas": r"idea|content|develop|evidence|support|argument|thesis|claim|elaborat|reason",
    OVERALL: r"overall|holistic",
}


def copies(criteria: list[Criterion], with_standard: bool = False) -> list[Criterion]:
    made = [copy(criterion) for criterion in criteria]
    for one in made:
        one.carried_from = [*one.carried_from, one.pk][-MOST_CARRIED:] if with_standard else []
        one.pk, one._state.adding = None, True
    return made


def check_criteria(criteria: list[Criterion]) -> None:
    if not 1 <= len(criteria) <= MAX_CRITERIA:
        raise Refused(f"A rubric needs from 1 to {MAX_CRITERIA} criteria.")
    if len({one.name.casefold() for one in criteria}) < len(criteria):
        raise Refused("Give each criterion a name of its own.")
    if criteria[1:] and any(one.low < 0 for one in criteria):
        raise Refused("Criteria are added up, so none can have marks below zero.")


@transaction.atomic
def create_rubric(name: str, criteria: list[Criterion], owner: User | None = None) -> Rubric:
    check_criteria(criteria)
    rubric = Rubric.objects.create(name=name, owner=owner)
    for criterion in criteria:
        criterion.rubric = rubric
    Criterion.objects.bulk_create(criteria)
    return rubric


def has_marks(rubric: Rubric) -> bool:
    return CriterionMark.objects.filter(criterion__rubric=rubric).exists()


def meaning_of_marks(criteria: list[Criterion]) -> list[tuple[object, ...]]:
    return [(one.pk, one.scale, one.levels, one.is_percent, one.worth or one.high) for one in criteria]


@transaction.atomic
def update_rubric(rubric: Rubric, name: str, criteria: list[Criterion]) -> None:
    """Criteria that have an id stay the same ones. Once there are marks, nothing can change what those mean."""
    check_criteria(criteria)
    list(Assignment.objects.filter(rubric=rubric).select_for_update())  # so that no mark is saved meanwhile
    stored = list(rubric.criteria.all())
    if meaning_of_marks(criteria) != meaning_of_marks(stored):
        if has_marks(rubric):
            raise Refused(
                "Marks have been given on this rubric, so its criteria, scales, level names and weights cannot change "
                "now. Descriptors and the names of criteria can, and so can what each mark is suggested from."
            )
        Coursework.objects.filter(assignment__rubric=rubric).update(conversion_steps=[])
    rubric.criteria.exclude(pk__in=[one.pk for one in criteria if one.pk]).delete()
    Rubric.objects.filter(pk=rubric.pk).update(name=name)
    for criterion in criteria:
        criterion.rubric = rubric
        criterion.save()


def likely_trait(name: str) -> str:
    return next((trait for trait, words in TRAIT_WORDS.items() if re.search(words, name, re.I)), "")


def as_criterion(read: ReadCriterion, is_alone: bool) -> Criterion:
    points = [level.points or 0 for level in read.levels]
    criterion = Criterion(
        name=read.name,
        trait=likely_trait(read.name) or (OVERALL if is_alone else ""),
        worth=read.worth,
        low=points[0],
        high=max(level.top for level in read.levels),
        is_percent=all(level.is_percent for level in read.levels),
    )
    has_bands = any(level.up_to is not None for level in read.levels)
    criterion.descriptors = [
        [at, f"{level.name}: {level.words}" if has_bands and level.name else level.words]
        for at, level in zip(points, read.levels, strict=True)
        if level.words
    ]
    if has_bands:
        criterion.step = 1 if all(end == int(end) for end in (*points, criterion.high)) else 0.5
        return criterion
    try:
        listed = Scale.of_levels(points)
    except ValueError as error:
        raise Unreadable(f'"{read.name}": {error}') from error
    criterion.step = listed.step
    if any(level.name for level in read.levels) or listed.marks != Scale(listed.low, listed.high, listed.step).marks:
        criterion.levels = [[at, level.name] for at, level in zip(points, read.levels, strict=True)]
        criterion.is_percent = False
    return criterion


def criteria_from(file: File) -> list[Criterion]:
    """Not yet stored: the teacher checks them first."""
    try:
        if file.size > MAX_RUBRIC_BYTES:
            raise Unreadable(f"This file is over {MAX_RUBRIC_BYTES // MB} MB. Save the rubric's table by itself.")
        with Reader() as reader:
            read = read_rubric(reader.grids(file.name or "", file.read()))
        return [as_criterion(one, is_alone=len(read) == 1) for one in read]
    except Unreadable as error:
        raise Refused(str(error)) from error
