"""Puts essays through encoders for retraining, in the training worker, so that scoring never waits for it."""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from ml.analyser import Analyser
from ml.bundle import Bundle
from ml.context import text_key
from ml.encoders.reading import best_runtime
from ml.observer import Observation
from ml.retraining.evidence import Example, Features, Progress
from scoring.models import StoredFeatures
from scoring.services.bundles import installed_bundle


class StoringReader:
    def __init__(self, analysed: Features, progress: Progress, work: Path) -> None:
        self.analysed, self.progress, self.work = analysed, progress, work

    def is_candidate(self, bundle: Bundle) -> bool:
        """A candidate may be thrown away, so nothing of it is kept outside the work folder."""
        return bundle.folder.is_relative_to(self.work)

    def observe(self, bundle: Bundle, essays: list[Example]) -> Iterator[Observation | None]:
        stage = "Trying the new model" if self.is_candidate(bundle) else "Reading essays"
        self.progress(stage, 0, len(essays))
        runtime = best_runtime(bundle, self.work if self.is_candidate(bundle) else settings.MODEL_CACHE)
        observer = Analyser(bundle, settings.MODEL_CACHE, settings.SPACY_MODEL, runtime).observer
        for done, found in enumerate(observer.observe((one.text, one.context) for one in essays), 1):
            yield found if isinstance(found, Observation) else None
            self.progress(stage, done, len(essays))

    def __call__(self, bundle: Bundle, examples: list[Example]) -> Features:
        encoders = bundle.id
        known = self.analysed if encoders == installed_bundle().id else {}
        keys = {one: text_key(one.text, one.context) for one in examples if one not in known}
        stored = dict(StoredFeatures.objects.filter(encoders=encoders).values_list("key", "values").iterator())
        if new := [example for example, key in keys.items() if key not in stored]:
            for found, example in zip(self.observe(bundle, new), new, strict=True):
                stored[keys[example]] = values = found.features if found else None
                if not self.is_candidate(bundle):
                    StoredFeatures.objects.get_or_create({"values": values}, key=keys[example], encoders=encoders)
        return {one: values for one in examples if (values := known.get(one) or stored[keys[one]])}
