"""Runs a retraining, tells how far it is, and stores the candidate with its report."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from ml.retraining.evidence import TooLittle
from scoring.jobs.analysing import retrained_hats
from scoring.jobs.queue import fail, finish
from scoring.models import Job, ModelVersion
from scoring.services.bundles import bundle_of, installed_bundle, store_bundle
from scoring.services.evidence import gather
from scoring.services.retraining import already_learned
from scoring.services.versions import live_version

if TYPE_CHECKING:
    from ml.retraining.run import Model

REPORT_EVERY_SECONDS = 0.5


class Cancelled(Exception):
    pass


class JobProgress:
    def __init__(self, job: Job) -> None:
        self.job, self.stage, self.reported_at = job, "", 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self.stage or time.monotonic() - self.reported_at > REPORT_EVERY_SECONDS:
            self.stage, self.reported_at = stage, time.monotonic()
            if not Job.objects.filter(pk=self.job.pk).update(progress={"stage": stage, "done": done, "total": total}):
                raise Cancelled


@contextmanager
def work_folder() -> Iterator[Path]:
    """Always the same one, so that a run that was killed leaves nothing behind for long."""
    folder = settings.MODEL_CACHE / "retraining"
    with FileLock(folder.with_suffix(".lock")):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder)


def store(job: Job, new: Model, report: dict[str, object], work: Path) -> None:
    from ml.hat.model import hats_to_json  # brings in XGBoost

    # Encoders are large, and those that can never be promoted are not kept.
    keeps_encoders = job.kind == Job.Kind.FINE_TUNE and report["better"]
    if keeps_encoders:
        store_bundle(new.bundle)
        # Its graphs are kept too, so that the first class after a promotion need not wait for them.
        for graphs in work.glob("onnx-*/"):
            if not (kept := settings.MODEL_CACHE / graphs.name).exists():
                graphs.rename(kept)
    with transaction.atomic():
        if finish(job):
            ModelVersion.objects.create(
                bundle=installed_bundle().id,
                is_retrained=True,
                encoders=new.bundle.id if keeps_encoders else "",
                hats=hats_to_json(new.retrained),
                report=report | {"fine_tuned": job.kind == Job.Kind.FINE_TUNE},
            )


def run(job: Job, work: Path) -> None:
    # XGBoost and spaCy stay out of memory until they are needed.
    from ml.retraining import run as retraining
    from scoring.jobs.observing import StoringReader

    progress, version = JobProgress(job), live_version()
    progress("Gathering marks", 0, 1)
    evidence, known = gather()
    live = retraining.Model(bundle_of(version.encoders), retrained_hats(version))
    new, report = retraining.retrain(
        installed_bundle(),
        live,
        already_learned(version),
        evidence,
        StoringReader(known, progress, work),
        progress,
        work if job.kind == Job.Kind.FINE_TUNE else None,
    )
    progress("Saving the model", 0, 1)
    store(job, new, report | {"compared_with": str(version), "compared_with_id": version.pk}, work)


def retrain(jobs: list[Job]) -> None:
    for job in jobs:
        with suppress(Cancelled), work_folder() as work:
            try:
                run(job, work)
            except TooLittle as missing:
                fail(job, str(missing))
