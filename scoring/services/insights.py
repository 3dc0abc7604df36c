"""What a class's latest drafts have in common, and how one student's work has gone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, QuerySet

from ml.analysis import TRAITS
from ml.feedback.aims import FOCUSES
from ml.feedback.compose import steps_needed
from ml.labels import ELEMENTS
from ml.overlap import Shared, shared_passages
from scoring.models import Coursework, Essay, SchoolClass, Student
from scoring.services.drafts import has_later_draft
from scoring.services.marks import as_edited, latest_overlay
from scoring.services.overview import Overview
from scoring.services.standards import MOST_REMEMBERED

MOST_ERRORS = 10
RULE_NAMES = {
    "capital-i": "A small “i”",
    "capital": "No capital to start",
    "space": "A missing space",
    "a-an": "A or an",
    "agreement": "Subject and verb",
    "their-there": "Their, there, they're",
    "your-youre": "Your or you're",
    "its-its": "Its or it's",
    "then-than": "Then or than",
    "to-too": "To or too",
    "could-of": "“Could of”",
    "one-word": "One word split in two",
    "uncountable": "A plural that has none",
}


class Error(NamedTuple):
    name: str
    essays: int
    example: str


class Gist(NamedTuple):
    """All that the class view takes from one essay."""

    traits: dict[str, float]
    labels: set[str]
    errors: dict[str, str]  # an example of each
    needs: list[str]


# Working one out takes a millisecond, and a class has too many to do that on each view.
remembered: dict[tuple[object, ...], Gist] = {}


@dataclass(frozen=True)
class ClassView:
    essays: int
    marks: list[float]
    suggested: list[float]  # for the essays with no mark yet
    traits: dict[str, list[float]]
    missing: dict[str, int]  # by element, the essays in which none was found
    errors: list[Error]
    needs: dict[str, list[int]]  # by what the next step is about, the essays


class Step(NamedTuple):
    essay: Essay
    mark: str
    share: float  # of the rubric's highest total
    traits: list[float | None]


def rule_name(rule: str) -> str:
    return RULE_NAMES.get(rule) or rule.replace("-", " ").capitalize()


def gist_of(essay: Essay) -> Gist:
    """A misspelt word counts as an error by itself, and a grammar rule over all its wordings."""
    found, assignment, errors = as_edited(essay, essay.analysis, latest_overlay(essay)), essay.coursework.assignment, {}
    assert found
    for note in found.notes:
        written = essay.text[note.start : note.end]
        name = f"Spelling “{(note.fix or written).lower()}”" if note.kind == "spelling" else rule_name(note.rule)
        errors[name] = f"“{written}”: {note.message}"
    needs = steps_needed(essay.text, found, assignment.context, assignment.aims)
    return Gist(found.traits, {span.label for span in found.spans}, errors, needs)


def gists_of(coursework: Coursework, essays: QuerySet[Essay]) -> dict[int, Gist]:
    """By essay, for those that have been scored. Neither an analysis nor a mark ever changes."""
    assignment, school_class = coursework.assignment, coursework.school_class
    setting = assignment.context, assignment.aims, school_class.spelling, tuple(school_class.word_list)
    scored = essays.filter(analysis__quality__isnull=False).order_by("id")
    scored = scored.annotate(key=F("analysis__key"), marked_at=F("mark__created_at"))
    found = {row[0]: remembered.get((*row, setting)) for row in scored.values_list("id", "key", "marked_at")}
    if missing := [pk for pk, gist in found.items() if not gist]:
        if len(remembered) > MOST_REMEMBERED:
            remembered.clear()
        for essay in scored.filter(pk__in=missing).select_related("analysis", "mark"):
            found[essay.pk] = remembered[essay.pk, essay.key, essay.marked_at, setting] = gist_of(essay)
    return {pk: gist for pk, gist in found.items() if gist}


def commonest_errors(gists: Iterable[Gist]) -> list[Error]:
    essays, examples = Counter[str](), dict[str, str]()
    for gist in gists:
        essays.update(gist.errors.keys())
        examples |= gist.errors
    return [Error(name, count, examples[name]) for name, count in essays.most_common(MOST_ERRORS)]


def class_view(coursework: Coursework, standing: Overview) -> ClassView:
    """Essays whose suggestions are hidden count only where that gives no mark away."""
    assignment, rubric = coursework.assignment, coursework.assignment.rubric
    essays = coursework.essays.filter(~has_later_draft())
    latest, found = set(essays.values_list("id", flat=True)), gists_of(coursework, essays)
    rows = [row for row in standing.rows if row.id in latest]
    shown = [found[row.id] for row in rows if row.id in found and not row.is_unseen]
    needs = defaultdict(list)
    for pk, gist in found.items():
        for need in gist.needs[:1]:
            needs[FOCUSES[need]].append(pk)
    present = Counter(label for gist in found.values() for label in gist.labels)
    unmarked = [row for row in rows if not row.values and row.suggestions and rubric.judged == rubric.parts]
    return ClassView(
        essays=len(found),
        marks=[rubric.total(row.values) for row in rows if row.values],
        suggested=[rubric.total({pk: one.mark for pk, one in row.suggestions.items()}) for row in unmarked],
        traits={name: [round(one.traits[name], 2) for one in shown] for name in TRAITS},
        missing={label: len(found) - present[label] for label in ELEMENTS if assignment.context.family == "essay"},
        errors=commonest_errors(found.values()),
        needs=dict(sorted(needs.items(), key=lambda need: -len(need[1]))),
    )


def passages_shared(coursework: Coursework) -> list[Shared]:
    essays = coursework.essays.filter(~has_later_draft(), reason="").values_list("id", "student", "text")
    texts, authors = {pk: text for pk, _, text in essays}, {pk: student for pk, student, _ in essays if student}
    return shared_passages(texts, authors, f"{coursework.assignment.task}\n{coursework.assignment.passage}")


def progress(school_class: SchoolClass, student: Student) -> list[Step]:
    """Marked work in this class, oldest first."""
    essays = (
        student.essays.filter(coursework__school_class=school_class, mark__isnull=False)
        .select_related("coursework__assignment__rubric", "mark", "analysis")
        .prefetch_related("mark__criteria", "coursework__assignment__rubric__criteria")
    )
    steps = []
    for essay in essays.order_by("coursework", "id"):
        assert essay.mark
        rubric, found = essay.coursework.assignment.rubric, essay.analysis.found if essay.analysis else None
        share = rubric.total(essay.mark.values) / (rubric.total({one.pk: one.high for one in rubric.parts}) or 1)
        traits = [found.traits[name] if found else None for name in TRAITS]
        steps.append(Step(essay, rubric.in_words(essay.mark.values), share, traits))
    return steps
