import json
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings

from ml.context import KINDS, Context
from scoring.intake.reader import Reader
from scoring.jobs.analysing import analyser
from scoring.management.base import ModelCommand, require, wrong_call
from scoring.management.inputs import as_essays, read_inputs, read_prose
from scoring.services.samples import SAMPLES

USUAL_CLASS = 30


def as_text(figures: dict[str, Any]) -> str:
    lines = [f"{figures['essays']} essays of {figures['mean_words']} words on average, on {figures['cores']} cores"]
    for name in ("rubricate", "stock"):
        own = figures[name]
        lines.append(f"{name.capitalize():<10}{own['essays_per_second']:>7.2f} essays a second   {own['runtime']}")
    lines.append(f"{'Speed-up':<10}{figures['speedup']:>7.2f} times")
    return "\n".join([*lines, f"Their estimates differ by {figures['mean_quality_gap']:.3f} of six points on average."])


class Command(ModelCommand):
    help = "Times the installed models beside a stock transformers, spaCy and shap pipeline with the same weights."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("table", metavar="TABLE", nargs="?", type=Path, help="anything that score reads; default: sample essays")
        add("--essays", metavar="N", type=int, default=USUAL_CLASS, help=f"use the first N, default {USUAL_CLASS}")
        add("--task", metavar="FILE", type=Path, help="what the students were asked to write")
        add("--source", metavar="FILE", type=Path, help="the passage that they read")
        add("--kind", choices=KINDS, default=KINDS[0])
        add("--json", action="store_true", help="print the figures as one object")

    def handle(self, *args: Any, table: Path | None, essays: int, **options: Any) -> None:
        require(*filter(None, (table, options["task"], options["source"])))
        if essays < 1:
            raise wrong_call("--essays must be 1 or more.")
        with Reader() as reader:
            task, passage = read_prose(reader, options["task"]), read_prose(reader, options["source"])
            documents = as_essays(list(read_inputs(reader, [table or SAMPLES / "essays"])))
        if not (table or task):
            task = json.loads((SAMPLES / "assignment.json").read_bytes())["task"]
        from ml.screening import reason_to_decline  # slow to import, like the next
        from ml.speed.race import race

        product, context = analyser(), Context(task, passage, options["kind"])
        is_word = product.observer.proofreader.is_word
        scorable = (one.text for one in documents if not (one.reason or reason_to_decline(one.text, is_word)))
        if not (texts := [(text, context) for text in islice(scorable, essays)]):
            why = next((one.reason for one in documents if one.reason), "")
            raise wrong_call(f"{table} holds no essay that can be scored. {why}".strip())
        figures = race(product, settings.MODEL_CACHE, settings.SPACY_MODEL, texts)
        self.stdout.write(json.dumps(figures) if options["json"] else as_text(figures))
