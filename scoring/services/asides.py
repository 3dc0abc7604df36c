"""Changes which paragraphs of an essay are judged."""

from collections.abc import Collection
from uuid import uuid4

from django.db import transaction

from scoring.intake.aside import Split, split_essay
from scoring.models import Assignment, Essay, User
from scoring.services import Refused
from scoring.services.drafts import has_later_draft, number_drafts
from scoring.services.entries import queue_analyses

SPLIT_FIELDS = ["text", "set_aside", "aside_places", "words", "aside_is_chosen"]
CARRIED = "coursework upload source student name_guess is_late is_held lms_id lms_name lms_writer lms_attempt".split()


@transaction.atomic
def choose_aside(teacher: User, essay: Essay, places: Collection[int]) -> Essay:
    """A mark stays with the text that it was given for, so a marked essay gets a new draft. That is returned."""
    essay = Essay.objects.select_for_update().get(pk=essay.pk)
    split = Split.of(essay.split.paragraphs, sorted(places))
    if split == essay.split:
        return essay
    if not split.text:
        raise Refused("Leave at least one paragraph to be judged.")
    if essay.mark_id:
        if Essay.objects.filter(has_later_draft(), pk=essay.pk).exists():
            raise Refused("This draft is marked and has a later one, so it stays as it is.")
        fields = {name: getattr(essay, name) for name in CARRIED}
        essay = Essay(**fields, fingerprint=uuid4().hex, private_note=essay.private_note, is_opened=True)
    essay.split, essay.aside_is_chosen = split, True
    essay.save()
    number_drafts(essay.coursework, [essay.student_id])
    queue_analyses(teacher, [essay.pk])
    return essay


def split_again(assignment: Assignment) -> None:
    """For a new task, which may have been pasted into essays. What a teacher has worked on stays as it is."""
    essays = Essay.objects.filter(coursework__assignment=assignment, mark=None, aside_is_chosen=False, reason="")
    for essay in essays.filter(working_copies=None):
        if (split := split_essay("\n\n".join(essay.split.paragraphs), assignment.task)) != essay.split:
            essay.split = split
            Essay.objects.filter(pk=essay.pk, mark=None).update(**{name: getattr(essay, name) for name in SPLIT_FIELDS})
