"""Keeps what a teacher types until they save it as a mark. Each tab has its own copy, so none overwrites another."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from scoring.models import Essay, User, WorkingCopy


@dataclass(frozen=True)
class Tab:
    id: UUID
    revision: int
    restored: int | None  # the copy that the page was filled in from
    restored_revision: int | None


def newest_copy(teacher: User, essay: Essay) -> WorkingCopy | None:
    return essay.working_copies.filter(teacher=teacher).order_by("saved_at").last()


def taken_over(tab: Tab) -> Q:
    """The copy that this tab started from, unless its own tab has typed more since."""
    return Q(pk=tab.restored, revision=tab.restored_revision)


@transaction.atomic
def keep_copy(teacher: User, essay: Essay, tab: Tab, typed: dict[str, str]) -> None:
    copies, fields = essay.working_copies.filter(teacher=teacher), {"revision": tab.revision, "typed": typed}
    copy, _ = copies.select_for_update().get_or_create(fields, essay=essay, teacher=teacher, tab=tab.id)
    if copy.revision < tab.revision:
        copy.revision, copy.typed = tab.revision, typed
        copy.save()
    copies.filter(taken_over(tab)).exclude(pk=copy.pk).delete()


def drop_copy(teacher: User, essay: Essay, tab: Tab) -> None:
    essay.working_copies.filter(Q(tab=tab.id) | taken_over(tab), teacher=teacher).delete()
