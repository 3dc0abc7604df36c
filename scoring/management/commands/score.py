import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ml.analysis import Analysis, Declined
from ml.context import KINDS, Context
from ml.suggestion import Calibration, Scale
from scoring.intake.heading import split_heading
from scoring.intake.reader import Reader
from scoring.jobs.analysing import analyser, retrained_hats
from scoring.management.base import ModelCommand, require
from scoring.management.inputs import read_inputs, read_prose, read_teacher_marks
from scoring.report import WRITERS, record
from scoring.services.versions import live_version_if_any


def parse_scale(text: str) -> Scale:
    parts = text.split(":")
    try:
        if len(parts) not in (2, 3):
            raise ValueError("Give it as MIN:MAX or MIN:MAX:STEP.")
        return Scale(*map(float, parts))
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r} is not a scale. {error}") from error


class Command(ModelCommand):
    help = "Scores essays with the code that the worker runs. Needs no server and stores no essays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("inputs", metavar="INPUT", nargs="+", type=Path, help="a document, folder, ZIP, or table of id and text")
        add("--task", metavar="FILE", type=Path, help="what the students were asked to write")
        add("--source", metavar="FILE", type=Path, help="the passage that they read")
        add("--kind", choices=KINDS, default=KINDS[0])
        add("--grade", metavar="N", type=int, choices=range(4, 13), default=8, help="school year, 4 to 12")
        add("--scale", metavar="MIN:MAX[:STEP]", type=parse_scale, default=Scale(), help="default 1:6:1")
        add("--marks", metavar="FILE", type=Path, help="a table of id and mark: your own marks, to learn from")
        add("--format", choices=WRITERS, default="table")

    def handle(self, *args: Any, inputs: list[Path], scale: Scale, marks: Path | None, **options: Any) -> None:
        require(*inputs, *filter(None, (options["task"], options["source"], marks)))
        with Reader() as reader:
            context = Context(
                read_prose(reader, options["task"]), read_prose(reader, options["source"]), options["kind"]
            )
            documents = list(read_inputs(reader, inputs))
        given = read_teacher_marks(marks, scale, documents) if marks else {}

        essays = [(document, *split_heading(document.text)) for document in documents]
        live = live_version_if_any()
        texts = ((text, context) for document, text, _ in essays if not document.reason)
        analyses = analyser().analyse(texts, retrained_hats(live) if live else None)
        results: Iterable[Analysis | Declined | None] = (
            None if document.reason else next(analyses) for document in tqdm(documents, unit=" essays", leave=False)
        )
        calibration = Calibration.fit(scale)
        if given:
            results = list(results)
            each = zip(results, (given.get(one.path, given.get(one.id)) for one in documents), strict=True)
            marked = [(one.quality, mark) for one, mark in each if mark is not None and isinstance(one, Analysis)]
            calibration = Calibration.fit(scale, *zip(*marked, strict=True))
        records = (
            record(*essay, result, context, options["grade"], scale, calibration)
            for result, essay in zip(results, essays, strict=True)
        )
        # The locale may lack a name's letters, and a folder's name may be in no encoding at all.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        WRITERS[options["format"]](records, sys.stdout)
