"""What a student is shown for one essay, on screen or on paper. It reads only what was released."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from grading_ui.annotation import STUDENT_WORDS, annotate
from ml.feedback.advice import Feedback
from scoring.models import Criterion, Essay, Mark
from scoring.services.marks import stored_feedback


@dataclass(frozen=True)
class Sheet:
    essay: Essay
    comment: str
    feedback: Feedback
    mark: float | None
    reached: str
    next_level: str
    html: SafeString
    has_elements: bool
    has_notes: bool


def sheet(essay: Essay, criterion: Criterion) -> Sheet:
    assert essay.release and essay.release.mark
    mark: Mark = essay.release.mark
    feedback, found = stored_feedback(mark), mark.analysis.found if mark.analysis else None
    value = mark.overall.value if essay.release.shows_mark else None
    levels = criterion.descriptors if value is not None else []
    return Sheet(
        essay=essay,
        comment=mark.comment,
        feedback=feedback,
        mark=value,
        reached=next((words for level, words in reversed(levels) if level <= value), ""),
        next_level=next((words for level, words in levels if level > value), ""),
        html=annotate(essay.text, found, STUDENT_WORDS, feedback.steps),
        has_elements=bool(found and found.spans),
        has_notes=bool(found and found.notes),
    )
