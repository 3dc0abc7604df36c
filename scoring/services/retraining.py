"""Starts and cancels retraining."""

from django.db import transaction
from django.db.models import QuerySet

from ml.retraining.evidence import MarkSet, Tally, TooLittle, split
from scoring.jobs.queue import TRAINING_KINDS, enqueue
from scoring.models import Job, ModelVersion, User
from scoring.services import Refused
from scoring.services.evidence import tallies
from scoring.services.versions import live_version, take_turns


def training_jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind__in=TRAINING_KINDS)


def already_learned(live: ModelVersion) -> list[str]:
    return live.report.get("learned_from", [])


def shortfall(counted: dict[MarkSet, Tally], live: ModelVersion) -> str:
    """What is still needed before retraining can start, or nothing."""
    try:
        split(counted, already_learned(live))
    except TooLittle as missing:
        return str(missing)
    return ""


def start_retraining(admin: User, with_encoders: bool) -> None:
    if missing := shortfall(tallies(), live_version()):
        raise Refused(missing)
    with transaction.atomic():
        take_turns()
        if training_jobs().filter(failure="").exists():
            raise Refused("A retraining is running already.")
        training_jobs().delete()
        enqueue([Job(kind=Job.Kind.FINE_TUNE if with_encoders else Job.Kind.RETRAIN, owner=admin)])


def cancel_retraining() -> None:
    """The worker finds its job gone when it next reports progress, and stops there."""
    training_jobs().delete()
