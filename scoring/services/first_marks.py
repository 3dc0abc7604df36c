"""Chooses the essays that a teacher marks with the suggestion hidden."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from ml.standard.standard import FIRST_MARKS, spanning
from scoring.models import Coursework, Essay
from scoring.services import Refused
from scoring.services.drafts import has_later_draft
from scoring.services.standards import profiles_of


def candidates(coursework: Coursework) -> QuerySet[Essay]:
    return coursework.essays.filter(~has_later_draft(), mark=None, analysis__quality__isnull=False)


def show_suggestions(coursework: Coursework) -> None:
    coursework.essays.filter(hides_suggestion=True).update(hides_suggestion=False)


@transaction.atomic
def hide_suggestions(coursework: Coursework, chosen: Collection[int]) -> None:
    show_suggestions(coursework)
    if not candidates(coursework).filter(pk__in=chosen).update(hides_suggestion=True):
        raise Refused("Choose at least one essay that has been scored and has no mark yet.")


def pick_first_marks(coursework: Coursework) -> None:
    """Five that span the class. A flagged essay is marked for its flag, and says little of the standard."""
    essays = candidates(coursework).order_by("id")
    flags = dict(essays.values_list("id", "analysis__flags"))
    profiles = profiles_of(essays, coursework.assignment.context.family)
    sound = [pk for pk in profiles if set(flags.get(pk, ())) <= {"very-short"}]
    ids = sound if len(sound) >= FIRST_MARKS else list(profiles)
    hide_suggestions(coursework, [ids[i] for i in spanning([profiles[pk] for pk in ids], FIRST_MARKS)])
