"""Turns an upload into essays."""

import hashlib
import json
from functools import cache

from django.db import transaction

from scoring.intake.documents import Document
from scoring.intake.heading import split_heading
from scoring.intake.reader import Reader
from scoring.jobs.queue import finish
from scoring.models import Coursework, Job, Upload
from scoring.services.matching import Match, Roster, next_draft, unless_contested
from scoring.services.uploads import discard_if_unused

reader = cache(Reader)


def fingerprint(document: Document, checksum: str) -> str:
    """The same file again is the same essay. Unreadable files have no text, so their upload tells them apart."""
    parts = [document.path, document.student, checksum if document.reason else document.text]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


@transaction.atomic
def add_essay(upload: Upload, document: Document, text: str, set_aside: list[str], match: Match, checksum: str) -> None:
    # The lock keeps two workers from each missing the essay that the other is adding.
    essays = Coursework.objects.select_for_update().get(pk=upload.coursework_id).essays
    if match.student and text and essays.filter(student=match.student, text=text).exists():
        return
    if essays.filter(fingerprint=(own := fingerprint(document, checksum))).exists():
        return
    match = match if document.reason else unless_contested(match, upload)
    essay = essays.create(
        fingerprint=own,
        upload=upload,
        source=document.path,
        text=text,
        set_aside=set_aside,
        words=len(text.split()),
        reason=document.reason or "",
        student=match.student,
        name_guess=match.guess,
        draft=next_draft(upload.coursework, match.student),
    )
    if not document.reason:
        Job.objects.create(kind=Job.Kind.ANALYSE, owner_id=upload.teacher_id, essay=essay)


def read_upload(jobs: list[Job]) -> None:
    """`jobs` are all of one assignment in one class."""
    roster = Roster(Coursework.objects.get(uploads=jobs[0].upload_id))
    for job in jobs:
        assert job.upload
        upload = job.upload
        with upload.file.open("rb") as file:
            content = file.read()
        checksum = hashlib.sha256(content).hexdigest()
        for document in reader().read(upload.name, content):
            text, set_aside = split_heading(document.text)
            add_essay(upload, document, text, set_aside, roster.match(document, set_aside), checksum)
        with transaction.atomic():
            finish(job)
            discard_if_unused(upload)
