"""Turns an upload into essays."""

import hashlib
from functools import cache

from django.db import transaction
from django.db.models import Q

from scoring.intake.reader import Reader
from scoring.jobs.queue import finish
from scoring.models import Coursework, Essay, Job, Upload
from scoring.services.drafts import number_drafts
from scoring.services.matching import Matcher
from scoring.services.sorting import RIVALS, Sorted, ask, readable, sort_upload
from scoring.services.uploads import discard_if_unused

AT_ONCE = 250  # essays in one transaction, which other writers wait for
reader = cache(Reader)


def ask_about_the_drop(upload: Upload, files: list[Sorted]) -> None:
    """Two essays under one name in files sent together may be two students, only one of them on the list."""
    named = [essay for _, essay in readable(files) if essay.student and not essay.lms_id]
    names = [str(essay.student) for essay in named]
    dropped = upload.coursework.essays.filter(upload__drop=upload.drop, reason="").exclude(upload=upload)
    by_id = {essay.lms_id: essay for _, essay in readable(files) if essay.lms_id}
    for sibling in dropped.filter(lms_id__in=by_id):  # from a download that was unpacked first
        if sibling.text != by_id[sibling.lms_id].text:
            by_id[sibling.lms_id].came_with = sibling.file_name
    for rival in dropped.filter(Q(student__name__in=names) | Q(name_guess__in=names)).select_related("student"):
        name = rival.student.name if rival.student else rival.name_guess
        for essay in named:
            if essay.student and essay.student.name == name and essay.text != rival.text:
                ask(essay, RIVALS)
                # With no join, PostgreSQL checks again for a mark that is being saved at this moment.
                Essay.objects.filter(pk=rival.pk, mark=None).update(
                    student=None, name_guess=name, doubt=RIVALS, draft=1
                )


@transaction.atomic
def store(upload: Upload, files: list[Sorted]) -> None:
    # The lock keeps two workers from each missing the essay that the other is adding.
    coursework = Coursework.objects.select_for_update().get(pk=upload.coursework_id)
    new = {file.essay.fingerprint: file for file in files}
    for known in Essay.with_left_out.filter(coursework=coursework, fingerprint__in=new).values("fingerprint"):
        del new[known["fingerprint"]]
    ask_about_the_drop(upload, list(new.values()))
    essays = Essay.objects.bulk_create(file.essay for file in new.values())
    number_drafts(coursework, [essay.student_id for essay in essays])
    unread = coursework.essays.filter(pk__in=[essay.pk for essay in essays], reason="").order_by("id")
    Job.objects.bulk_create(
        Job(kind=Job.Kind.ANALYSE, owner_id=upload.teacher_id, essay_id=pk)
        for pk in unread.values_list("id", flat=True)
    )


def read_upload(jobs: list[Job]) -> None:
    """`jobs` are all of one assignment in one class."""
    matcher = Matcher(Coursework.objects.get(uploads=jobs[0].upload_id))
    for job in jobs:
        assert job.upload
        upload = job.upload
        with upload.file.open("rb") as file:
            content = file.read()
        documents = list(reader().read(upload.name, content))
        files = sort_upload(upload, documents, matcher, hashlib.sha256(content).hexdigest())
        for start in range(0, len(files), AT_ONCE):
            store(upload, files[start : start + AT_ONCE])
        with transaction.atomic():
            finish(job)
            discard_if_unused(upload)
