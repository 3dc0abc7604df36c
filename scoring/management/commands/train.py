import json
import math
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings

from ml.bundle import bundle_at
from ml.training.corpora import needed_files
from ml.training.presets import PRESETS
from scoring.management.base import ModelCommand, require, wrong_call


def passes(written: str) -> tuple[float, float]:
    scorer, _, tagger = written.partition(":")
    return float(scorer), float(tagger or scorer)


class Command(ModelCommand):
    help = "Trains a bundle of models from corpus files. Run it again after an interruption, and it resumes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("corpora", type=Path, help="the folder of corpus files")
        add("out", type=Path, help="a new folder for the bundle")
        add("--preset", choices=PRESETS, default="compact")
        add("--scorer", metavar="CHECKPOINT", help="another DeBERTa to start from: a Hugging Face name, or a folder")
        add("--tagger", metavar="CHECKPOINT", help="another Longformer to start from. Either may be a bundle.")
        add("--passes", metavar="N[:M]", type=passes, help="over the texts: for both, or for the scorer and the tagger")
        add("--seed", type=int, default=0)
        add("--work", type=Path, help="where checkpoints are kept; default OUT.work")
        add("--test", action="store_true", help="end by measuring on the test splits, for a bundle that will ship")

    def handle(self, *args: Any, corpora: Path, out: Path, passes: tuple[float, ...] | None, **options: Any) -> None:
        require(*needed_files(corpora))
        if not all(0 <= count < math.inf for count in (*(passes or ()), options["seed"])):
            raise wrong_call("--passes and --seed must be numbers from 0 up.")
        preset = replace(PRESETS[options["preset"]], seed=options["seed"])
        for name, count in zip(("scorer", "tagger"), passes or (None, None), strict=True):
            recipe = getattr(preset, name)
            start = options[name] or recipe.checkpoint
            if count == 0 and not bundle_at(start):
                raise wrong_call(f"0 passes keeps a trained {name} as it is, so --{name} must name a bundle.")
            recipe = replace(recipe, checkpoint=start, passes=recipe.passes if count is None else count)
            preset = replace(preset, **{name: recipe})
        from ml.training.build import build  # imports torch, which a wrong call need not wait for

        out = out.resolve()
        work = options["work"] or out.with_name(f"{out.name}.work")
        bundle = build(preset, corpora, out, work, settings.MODEL_CACHE, settings.SPACY_MODEL, options["test"])
        self.stdout.write(json.dumps(bundle.manifest["figures"], indent=2))
        self.stderr.write(f"To score with these models, set RUBRICATE_BUNDLE={out}", style_func=str)
