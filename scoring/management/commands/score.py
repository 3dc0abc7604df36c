import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ml.analysis import Analysis, Declined
from ml.context import KINDS, Context
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import Marked, learn_standard
from scoring.intake.aside import split_essay
from scoring.intake.reader import Reader
from scoring.jobs.analysing import analyse_with
from scoring.management.base import ModelCommand, require
from scoring.management.inputs import as_essays, read_inputs, read_prose, read_teacher_marks
from scoring.report import WRITERS, record
from scoring.services.versions import live_version_if_any


def parse_scale(text: str) -> Scale:
    parts = text.split(":")
    try:
        if len(parts) not in (2, 3):
            raise ValueError("Give it as MIN:MAX or MIN:MAX:STEP.")
        low, high, step = map(float, [*parts, "1"][:3])
        return Scale(low, high, step)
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
            documents = as_essays(list(read_inputs(reader, inputs)))
        given = read_teacher_marks(marks, scale, documents) if marks else {}

        splits = [split_essay(document.text, context.task) for document in documents]
        essays = [(document, one.text, one.set_aside) for document, one in zip(documents, splits, strict=True)]
        texts = ((text, context) for document, text, _ in essays if not document.reason)
        analyses = analyse_with(live_version_if_any(), texts)
        results: Iterable[Analysis | Declined | None] = (
            None if document.reason else next(analyses) for document in tqdm(documents, unit=" essays", leave=False)
        )
        marked: dict[Marked, str] = {}
        if given:
            results = list(results)
            for result, (document, text, _) in zip(results, essays, strict=True):
                mark = given.get(document.path, given.get(document.id))
                if mark is not None and isinstance(result, Analysis):
                    marked[Marked(Profile.of(text, result, context.family), mark)] = document.path
        standard = learn_standard(scale, marked=list(marked))
        for stray in standard.strays:
            self.stderr.write(
                f"Left out {stray.mark:g} for {marked[stray]!r}: it is far from what the other marks lead to."
            )
        records = (
            record(*essay, result, context, options["grade"], standard)
            for result, essay in zip(results, essays, strict=True)
        )
        # The locale may lack a name's letters, and a folder's name may be in no encoding at all.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        WRITERS[options["format"]](records, sys.stdout)
