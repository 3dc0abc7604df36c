"""Turns an upload into essays."""

import hashlib
import json
from functools import cache

from django.db import transaction

from scoring.intake.documents import Document
from scoring.intake.heading import split_heading
from scoring.intake.reader import Reader
from scoring.jobs.queue import finish
from scoring.models import Job, Upload
from scoring.services.matching import Match, Roster, next_draft

reader = cache(Reader)


def fingerprint(document: Document, checksum: str) -> str:
    """The same file again is the same essay. Unreadable files have no text, so their upload tells them apart."""
    parts = [document.path, document.student, checksum if document.reason else document.text]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


@transaction.atomic
def add_essay(upload: Upload, document: Document, text: str, set_aside: list[str], match: Match, checksum: str) -> None:
    essays = upload.coursework.essays
    if match.student and text and essays.filter(student=match.student, text=text).exists():
        return
    essay, created = essays.get_or_create(
        fingerprint=fingerprint(document, checksum),
        defaults={
            "upload": upload,
            "source": document.path,
            "text": text,
            "set_aside": set_aside,
            "words": len(text.split()),
            "reason": document.reason or "",
            "student": match.student,
            "name_guess": match.guess,
            "draft": next_draft(upload.coursework, match.student),
        },
    )
    if created and not document.reason:
        Job.objects.create(kind=Job.Kind.ANALYSE, owner_id=upload.teacher_id, essay=essay)


def read_upload(jobs: list[Job]) -> None:
    for job in jobs:
        assert job.upload
        upload = job.upload
        with upload.file.open("rb") as file:
            content = file.read()
        checksum = hashlib.sha256(content).hexdigest()
        read = [(document, *split_heading(document.text)) for document in reader().read(upload.name, content)]
        matches = Roster(upload.coursework).match_all([(document, set_aside) for document, _, set_aside in read])
        for essay, match in zip(read, matches, strict=True):
            add_essay(upload, *essay, match, checksum)
        finish(job)
