"""The only code that writes a mark. Each save is a new row."""

from dataclasses import asdict

from django.db import transaction

from ml.feedback.advice import Advice, Feedback
from ml.feedback.compose import compose
from ml.suggestion import Suggestion, suggest
from scoring.models import Analysis, CriterionMark, Essay, Mark, User
from scoring.services import Refused
from scoring.services.releases import mark_is_withheld

NO_FEEDBACK = Feedback(None, [], "")


def suggestion_for(essay: Essay, analysis: Analysis | None) -> Suggestion | None:
    if analysis and analysis.found:
        return suggest(analysis.found, essay.coursework.assignment.criterion.scale)
    return None


def stored_feedback(mark: Mark) -> Feedback:
    strength, steps = mark.feedback["strength"], mark.feedback["steps"]
    return Feedback(strength and Advice(**strength), [Advice(**step) for step in steps], mark.feedback["pattern"])


def drafted_feedback(essay: Essay) -> Feedback:
    """What the teacher last saved, or else the automatic draft."""
    # A mark saved before the analysis came had no draft to keep or clear.
    if essay.mark and (essay.mark.analysis_id or stored_feedback(essay.mark) != NO_FEEDBACK):
        return stored_feedback(essay.mark)
    if essay.analysis and essay.analysis.found:
        assignment = essay.coursework.assignment
        return compose(essay.text, essay.analysis.found, assignment.context, assignment.grade)
    return NO_FEEDBACK


def origin(value: float, suggestion: Suggestion | None) -> str:
    if suggestion is None:
        return CriterionMark.Origin.UNSEEN
    return CriterionMark.Origin.ACCEPTED if value == suggestion.mark else CriterionMark.Origin.CHANGED


@transaction.atomic
def save_mark(
    teacher: User,
    essay: Essay,
    value: float,
    comment: str,
    feedback: Feedback,
    withheld: bool,
    shown: Analysis | None,
    replaces: int | None,
) -> Mark:
    """`shown` is the analysis, and `replaces` the mark, that the teacher had on screen."""
    criterion = essay.coursework.assignment.criterion
    scale = criterion.scale
    if not scale.holds(value):
        raise Refused(f"Marks here run from {scale.low:g} to {scale.high:g}, in steps of {scale.step:g}.")
    value, stored = scale.nearest(value), Essay.objects.select_for_update().get(pk=essay.pk)
    latest = stored.mark
    if latest and (latest.analysis_id or not shown):
        before = (latest.overall.value, latest.comment, latest.feedback, mark_is_withheld(stored))
        if before == (value, comment, asdict(feedback), withheld):
            return latest
    if latest and latest.pk != replaces:
        raise Refused(
            f"{latest.teacher} saved a mark of {latest.overall} since you opened this page. Save again to replace it."
        )

    mark = Mark.objects.create(
        essay=essay, teacher=teacher, analysis=shown, comment=comment, feedback=asdict(feedback), withheld=withheld
    )
    suggestion = suggestion_for(essay, shown)
    CriterionMark.objects.create(
        mark=mark,
        criterion=criterion,
        value=value,
        suggested=suggestion.mark if suggestion else None,
        origin=origin(value, suggestion),
    )
    Essay.objects.filter(pk=essay.pk).update(mark=mark)
    return mark
