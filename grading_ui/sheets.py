"""What a student is shown for one essay, on screen or on paper. It reads only what was released."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString

from grading_ui.annotation import STUDENT_WORDS, annotate
from ml.discourse.relabelling import relabel
from ml.feedback.advice import Feedback
from scoring.models import Criterion, Essay, Mark
from scoring.services.marks import stored_feedback


@dataclass(frozen=True)
class Level:
    criterion: Criterion
    mark: str
    reached: str
    above: str


@dataclass(frozen=True)
class Sheet:
    essay: Essay
    comment: str
    feedback: Feedback
    mark: str | None
    out_of: str
    levels: list[Level]
    html: SafeString
    has_elements: bool
    has_notes: bool


def sheet(essay: Essay) -> Sheet:
    assert essay.release and essay.release.mark
    mark: Mark = essay.release.mark
    rubric, feedback = essay.coursework.assignment.rubric, stored_feedback(mark)
    if found := mark.analysis.found if mark.analysis else None:
        found = replace(found, spans=relabel(essay.text, found.spans, mark.corrections))
    given = [(criterion, mark.values[criterion.pk]) for criterion in rubric.parts if essay.release.shows_mark]
    return Sheet(
        essay=essay,
        comment=mark.comment,
        feedback=feedback,
        mark=rubric.label(mark.values) if given else None,
        out_of=rubric.out_of,
        levels=[Level(one, one.label(value), one.reached(value), one.above(value)) for one, value in given],
        html=annotate(essay.text, found, STUDENT_WORDS, feedback.steps),
        has_elements=bool(found and found.spans),
        has_notes=bool(found and found.notes),
    )
