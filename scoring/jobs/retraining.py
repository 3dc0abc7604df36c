"""Retrains the hats on teachers' own marks, and compares the result with the live model."""

from django.db import transaction

from scoring.jobs.analysing import retrained_hats
from scoring.jobs.queue import fail, finish
from scoring.models import Job, ModelVersion
from scoring.services.corrections import shortfall, teachers_marks
from scoring.services.versions import installed_bundle, live_version


def retrain(jobs: list[Job]) -> None:
    from ml.hat.model import hats_from_json  # XGBoost stays out of memory until it is needed
    from ml.hat.retraining import retrain_hats

    for job in jobs:
        marks = teachers_marks()
        if missing := shortfall(marks):
            fail(job, missing)
            continue
        bundle, live = installed_bundle(), live_version()
        original = hats_from_json(bundle.read("hats.json"))
        hats, report = retrain_hats(original, original | retrained_hats(live), marks)
        with transaction.atomic():
            if finish(job):
                ModelVersion.objects.create(
                    bundle=bundle.id,
                    is_retrained=True,
                    hats={family: hat.to_json() for family, hat in hats.items()},
                    report={**report, "compared_with": str(live), "compared_with_id": live.pk},
                )
