import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ml.training.corpora import FILES, having, load_corpora, needed_files
from scoring.jobs.analysing import analyser
from scoring.management.base import ModelCommand, require, wrong_call

MARKS, SPANS = "persuade.jsonl.gz", "persuade_discourse.jsonl.gz"


def with_no_marks(data: Path, split: str) -> dict[str, Any]:
    if data.name not in (MARKS, SPANS):
        raise wrong_call(f"DATA must be {MARKS} or {SPANS}, not {data.name}. For others, use --protocol few-marks.")
    if split == "tune":
        raise wrong_call("The hat learned from the tuning prompts. `rubricate train` prints honest figures for them.")
    require(*needed_files(data.parent))
    from ml.evaluation.corpus import evaluate_marks, evaluate_spans  # slow to import

    corpora = load_corpora(data.parent)
    evaluate, rows = (evaluate_marks, corpora.essays) if data.name == MARKS else (evaluate_spans, corpora.discourse)
    return evaluate(analyser(), having(rows, split))  # type: ignore[arg-type]


def with_few_marks(data: Path, split: str) -> dict[str, Any]:
    from ml.evaluation.few_marks import LEAST_ESSAYS, evaluate_few_marks, prompts_file, read_prompts  # slow to import

    if data.name.removesuffix(".jsonl.gz") in FILES or split == "seen":
        raise wrong_call("few-marks is for essays and a rubric that the models have not seen, such as asap.jsonl.gz.")
    require(data, prompts_file(data))
    try:
        prompts = read_prompts(data, tuning=split == "tune")
    except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
        raise wrong_call(f"{data} is not a corpus file with overall marks: {error!r}") from error
    if not prompts:
        raise wrong_call(f"No prompt of {data} has the {LEAST_ESSAYS} essays that a class needs here.")
    return evaluate_few_marks(analyser(), prompts)


PROTOCOLS = {"no-marks": with_no_marks, "few-marks": with_few_marks}


def lines(figures: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, figure in figures.items():
        if isinstance(figure, dict):
            yield indent + name
            yield from lines(figure, indent + "  ")
        else:
            yield f"{indent + name:40}{figure}"


class Command(ModelCommand):
    help = "Measures the installed models against the human marks or spans of a corpus file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("data", metavar="DATA", type=Path, help="a corpus file, beside the files that go with it")
        add("--protocol", choices=PROTOCOLS, default="no-marks", help="whether a teacher marks a few essays first")
        add("--split", choices=("test", "seen", "tune"), default="test", help="which of the corpus's essays")
        add("--json", action="store_true")

    def handle(self, *args: Any, data: Path, protocol: str, split: str, **options: Any) -> None:
        figures = PROTOCOLS[protocol](data, split)
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(lines(figures)))
