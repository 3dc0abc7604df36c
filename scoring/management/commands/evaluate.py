import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ml.training.corpora import having, load_corpora, needed_files
from scoring.jobs.analysing import analyser
from scoring.management.base import ModelCommand, require, wrong_call

MARKS, SPANS = "persuade.jsonl.gz", "persuade_discourse.jsonl.gz"


class Command(ModelCommand):
    help = "Measures the installed models against the human marks or spans of a corpus file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("data", metavar="DATA", type=Path, help=f"{MARKS} or {SPANS}, beside the other corpora")
        parser.add_argument("--split", choices=("test", "seen"), default="test", help="unseen or training prompts")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, data: Path, **options: Any) -> None:
        if data.name not in (MARKS, SPANS):
            raise wrong_call(f"DATA must be {MARKS} or {SPANS}, not {data.name}.")
        require(*needed_files(data.parent))
        from ml.evaluation.corpus import evaluate_marks, evaluate_spans  # slow to import

        corpora = load_corpora(data.parent)
        evaluate, rows = (evaluate_marks, corpora.essays) if data.name == MARKS else (evaluate_spans, corpora.discourse)
        figures = evaluate(analyser(), having(rows, options["split"]))
        if options["json"]:
            self.stdout.write(json.dumps(figures))
            return
        for name, figure in figures.items():
            for label, value in figure.items() if isinstance(figure, dict) else [(name, figure)]:
                self.stdout.write(f"{'  ' * (label != name) + label:40}{value}")
