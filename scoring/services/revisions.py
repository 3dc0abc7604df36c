"""A student's own new draft, and what changed between two drafts."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.core.files import File
from django.db.models import Q, QuerySet
from rapidfuzz.distance import Indel

from scoring.intake.formats import ESSAYS, extension
from scoring.intake.limits import MB
from scoring.models import Essay, Upload
from scoring.services import Refused
from scoring.services.drafts import drafts_of
from scoring.services.uploads import upload_files

MAX_REVISION_BYTES = 10 * MB
MOST_REVISIONS = 5  # since the student's latest feedback


class Change(NamedTuple):
    kind: Literal["equal", "delete", "insert"]
    text: str


def revisions_since(essay: Essay) -> QuerySet[Upload]:
    own = essay.coursework.uploads.filter(student=essay.student_id, is_revision=True)
    return own.filter(created_at__gt=essay.created_at)


def may_revise(essay: Essay) -> bool:
    """From the student's latest released draft, where the teacher allows it."""
    is_latest = not drafts_of(essay).filter(id__gt=essay.pk).exclude(release=None).exists()
    return essay.coursework.assignment.allows_revisions and is_latest


def hand_in(essay: Essay, file: File) -> None:
    assert essay.release
    if not may_revise(essay):
        raise Refused("Your teacher is not taking revisions of this draft.")
    if revisions_since(essay).count() >= MOST_REVISIONS:
        raise Refused(f"You have handed in {MOST_REVISIONS} revisions. Wait for your teacher's feedback.")
    if extension(file.name or "") not in ESSAYS:
        raise Refused("That kind of file cannot be read. Hand in a Word file or a PDF, or paste your text.")
    if file.size > MAX_REVISION_BYTES:
        raise Refused(f"That file is over {MAX_REVISION_BYTES // MB} MB. Take out the pictures, or paste your text.")
    upload_files(essay.release.teacher, essay.coursework, [file], essay.student, is_revision=True)


def receipts(essay: Essay) -> list[tuple[Upload, Essay | None]]:
    """Each revision since this draft, with what was read from it once that is done."""
    uploads = list(revisions_since(essay).order_by("-id"))
    read = {one.upload_id: one for one in Essay.with_left_out.filter(upload__in=uploads).order_by("-id")}
    return [(upload, read.get(upload.pk)) for upload in uploads]


def seen_by_student(essay: Essay) -> QuerySet[Essay]:
    """The drafts whose text the student may be shown: those released, and those that they handed in themselves."""
    own = Q(upload__is_revision=True, upload__student=essay.student_id)
    return drafts_of(essay).filter(own | Q(release__isnull=False))


def draft_before(essay: Essay, among: QuerySet[Essay]) -> Essay | None:
    return among.filter(id__lt=essay.pk, reason="").last() if essay.text else None


def changes(old: str, new: str) -> Iterator[Change]:
    """Word by word. The stretches that are equal or inserted spell the new text."""
    before, after = (re.findall(r"\S+\s*", text) for text in (old, new))
    steps = Indel.opcodes([word.strip() for word in before], [word.strip() for word in after])
    old_at = new_at = 0
    for old_start, new_start, size in steps.as_matching_blocks():  # the last is empty, at the end of both
        stretches = (
            Change("delete", "".join(before[old_at:old_start])),
            Change("insert", "".join(after[new_at:new_start])),
            Change("equal", "".join(after[new_start : new_start + size])),
        )
        yield from (change for change in stretches if change.text)
        old_at, new_at = old_start + size, new_start + size
