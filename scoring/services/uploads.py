from collections.abc import Iterable
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.db.models import Q, QuerySet

from scoring.intake.documents import Grid, Unreadable
from scoring.intake.limits import MAX_UPLOAD_BYTES
from scoring.intake.reader import Reader
from scoring.jobs.queue import enqueue
from scoring.models import Coursework, Essay, Job, Student, Upload, User


def upload_files(
    teacher: User,
    coursework: Coursework,
    files: Iterable[File],
    student: Student | None = None,
    is_revision: bool = False,
) -> list[str]:
    """Stores the files and queues them to be read. Returns the names of those too large to store."""
    uploads, too_large, drop = [], [], uuid4()
    for file in files:
        name = file.name or ""
        if file.size > MAX_UPLOAD_BYTES:
            too_large.append(name)
            continue
        uploads.append(
            Upload(
                coursework=coursework, teacher=teacher, drop=drop, name=name, student=student, is_revision=is_revision
            )
        )
        uploads[-1].file.save("upload", file, save=False)  # before the transaction, which holds the write lock
    with transaction.atomic():
        enqueue([Job(kind=Job.Kind.READ, owner=teacher, upload=one) for one in Upload.objects.bulk_create(uploads)])
    return too_large


def jobs_of(coursework: Coursework) -> QuerySet[Job]:
    return Job.objects.filter(Q(upload__coursework=coursework) | Q(essay__coursework=coursework))


def discard_if_unused(upload: Upload) -> None:
    """No page leads to an upload without essays, so nobody could remove it later."""
    if not Essay.with_left_out.filter(upload=upload).exists() and not upload.jobs.exists():
        upload.delete()
        transaction.on_commit(lambda: upload.file.delete(save=False))


def only_grid(file: File) -> Grid:
    with Reader() as reader:
        filled = [grid for grid in reader.grids(file.name or "", file.read()) if any(map(any, grid))]
    if len(filled) != 1:
        raise Unreadable(f"This file holds {len(filled)} sheets or tables. Import one at a time.")
    return filled[0]
