from collections.abc import Iterable
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.db.models import Q, QuerySet

from scoring.intake.limits import MAX_UPLOAD_BYTES
from scoring.jobs.queue import enqueue
from scoring.models import Analysis, Coursework, Essay, Job, Upload, User
from scoring.services import Refused


def upload_files(teacher: User, coursework: Coursework, files: Iterable[File]) -> list[str]:
    """Stores the files and queues them to be read. Returns the names of those too large to store."""
    uploads, too_large, drop = [], [], uuid4()
    for file in files:
        name = file.name or ""
        if file.size > MAX_UPLOAD_BYTES:
            too_large.append(name)
            continue
        uploads.append(Upload(coursework=coursework, teacher=teacher, drop=drop, name=name))
        uploads[-1].file.save("upload", file, save=False)  # before the transaction, which holds the write lock
    with transaction.atomic():
        enqueue([Job(kind=Job.Kind.READ, owner=teacher, upload=one) for one in Upload.objects.bulk_create(uploads)])
    return too_large


def jobs_of(coursework: Coursework) -> QuerySet[Job]:
    return Job.objects.filter(Q(upload__coursework=coursework) | Q(essay__coursework=coursework))


@transaction.atomic
def remove_essay(essay: Essay) -> None:
    """For a file uploaded by mistake. Its upload goes too, unless other essays came in it."""
    if essay.marks.exists():
        raise Refused("This essay has been marked, so it is kept with its history.")
    upload = essay.upload
    essay.delete()
    if essay.analysis_id:
        Analysis.objects.filter(pk=essay.analysis_id, essays=None, mark=None).delete()
    discard_if_unused(upload)


def discard_if_unused(upload: Upload) -> None:
    """No page leads to an upload without essays, so nobody could remove it later."""
    if not upload.essays.exists() and not upload.jobs.exists():
        upload.delete()
        transaction.on_commit(lambda: upload.file.delete(save=False))
