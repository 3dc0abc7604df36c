"""Gives essays their analyses. It writes nothing that a teacher wrote."""

import gc
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction

from ml import analysis
from ml.context import Context, text_key
from scoring.jobs.queue import finish
from scoring.models import Analysis, Assignment, Essay, Job, ModelVersion
from scoring.services.bundles import bundle_of
from scoring.services.versions import pin_version

if TYPE_CHECKING:
    from ml.analyser import Analyser
    from ml.hat.model import Hats


def analyser(encoders: str = "") -> Analyser:
    """Over the installed bundle, or over a school's fine-tuned one."""
    return loaded_analyser(encoders)


@lru_cache(maxsize=2)
def loaded_analyser(encoders: str) -> Analyser:
    # Loading makes millions of objects that stay, which the collector would walk again and again. A web process
    # keeps the default, or it would hold on to finished uploads.
    gc.set_threshold(100_000)
    from ml.analyser import Analyser  # the training worker does without the encoders

    return Analyser(bundle_of(encoders), settings.MODEL_CACHE, settings.SPACY_MODEL)


@lru_cache(maxsize=8)
def retrained_hats(version: ModelVersion) -> Hats:
    from ml.hat.model import hats_from_json

    return hats_from_json(version.hats)


def analyse_with(
    version: ModelVersion | None, texts: Iterable[tuple[str, Context]]
) -> Iterator[analysis.Analysis | analysis.Declined]:
    if version is None:
        return analyser().analyse(texts)
    return analyser(version.encoders).analyse(texts, retrained_hats(version))


def analysis_key(text: str, context: Context, version: ModelVersion) -> str:
    return text_key(text, context, version.pk)


def columns(result: analysis.Analysis | analysis.Declined) -> dict[str, Any]:
    if isinstance(result, analysis.Declined):
        return {"reason": result.reason}
    return {"result": asdict(result), "quality": result.quality, "flags": [flag.name for flag in result.flags]}


def analyse_essays(jobs: list[Job]) -> None:
    """`jobs` are all of one assignment."""
    assignment = Assignment.objects.get(courseworks__essays=jobs[0].essay_id)
    version, context = pin_version(jobs[0].owner, assignment), assignment.context
    essays = [job.essay for job in jobs if job.essay]
    texts = [essay.text for essay in essays]
    keys = [analysis_key(text, context, version) for text in texts]
    known = set(Analysis.objects.filter(key__in=keys).values_list("key", flat=True))
    new = ((text, context) for text, key in zip(texts, keys, strict=True) if key not in known)
    results = analyse_with(version, new)
    for job, essay, key in zip(jobs, essays, keys, strict=True):
        values = None if key in known else {"model_version": version, **columns(next(results))}
        with transaction.atomic():
            if finish(job):
                # A known analysis may have been removed meanwhile. `get` then fails, and the job runs again.
                row = Analysis.objects.get_or_create(values, key=key)[0] if values else Analysis.objects.get(key=key)
                Essay.objects.filter(pk=essay.pk).update(analysis=row)
