"""Gathers the marks that retraining may learn from, and starts it."""

from django.db import transaction
from django.db.models import F

from ml.context import Context
from ml.corrections import LEAST_TO_COMPARE, LEAST_TO_LEARN, Correction, counts, is_held_out, ready_families, usable
from ml.suggestion import Scale
from scoring.jobs.queue import enqueue
from scoring.models import CriterionMark, Job, User
from scoring.services import Refused
from scoring.services.versions import installed_bundle


def teachers_marks() -> list[Correction]:
    """Each real essay's latest mark. One text counts once."""
    marks = CriterionMark.objects.filter(
        mark=F("mark__essay__mark"),
        mark__essay__coursework__school_class__is_sample=False,
        mark__essay__analysis__model_version__bundle=installed_bundle().id,
        mark__essay__analysis__quality__isnull=False,
    )
    rows = marks.order_by("id").values_list(
        "mark__essay__text",
        "mark__essay__coursework__assignment",
        "mark__essay__coursework__assignment__kind",
        "mark__essay__analysis__result__features",
        "value",
        "origin",
        "criterion__low",
        "criterion__high",
        "criterion__step",
    )
    by_text = {
        hash(text): Correction(
            assignment,
            Context(kind=kind).family,
            features,
            Scale(*scale),
            value,
            is_held_out(text),
            origin == CriterionMark.Origin.ACCEPTED,
        )
        for text, assignment, kind, features, value, origin, *scale in rows.iterator()
    }
    return usable(list(by_text.values()))


def shortfall(marks: list[Correction]) -> str:
    """What is still needed before retraining can start, or nothing."""
    if ready_families(marks):
        return ""
    learn, compare = max((counts(marks, family) for family in {mark.family for mark in marks}), default=(0, 0))
    return (
        f"Retraining needs {LEAST_TO_LEARN} corrected marks to learn from and {LEAST_TO_COMPARE} kept out to compare "
        f"on, in one kind of writing. So far there are {learn} and {compare}."
    )


def start_retraining(admin: User) -> None:
    if missing := shortfall(teachers_marks()):
        raise Refused(missing)
    with transaction.atomic():
        jobs = Job.objects.filter(kind=Job.Kind.RETRAIN)
        if not jobs.filter(failure="").exists():
            jobs.delete()
            enqueue([Job(kind=Job.Kind.RETRAIN, owner=admin)])
