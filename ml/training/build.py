"""From corpus files to a sealed bundle. Each slow stage keeps its result, so a second run picks up from there."""

import json
import multiprocessing
import os
import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from ml.analyser import Analyser
from ml.bundle import Bundle, bundle_at, checksum
from ml.discourse.decoder import Decoder
from ml.encoders.inputs import BATCHES
from ml.encoders.reading import Encoders, best_runtime
from ml.errors import ModelError
from ml.evaluation import ablations
from ml.evaluation.corpus import evaluate_marks, evaluate_spans, span_figures, word_logits
from ml.evaluation.traits import evaluate_traits
from ml.hat.model import hats_to_json
from ml.names import Names
from ml.observer import Observation, Observer, language_tools
from ml.training.corpora import Corpora, Row, having, load_corpora
from ml.training.hats import Featured, fit_ablations, fit_hats, tuning_figures
from ml.training.networks import train_network
from ml.training.presets import Preset
from ml.training.ranker import fit_decoder, tagged

# Without these, glibc hands each step's large tensors back to the system and faults them in again.
KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(8 * 2**30), "MALLOC_MMAP_THRESHOLD_": str(4 * 2**30)}


def remembered(path: Path, compute: Callable[[], Any]) -> Any:
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(compute()), encoding="utf-8")
        partial.replace(path)
    return json.loads(path.read_bytes())


def train_networks(preset: Preset, corpora: Path, work: Path) -> None:
    """Side by side on a CPU, where two small jobs use the cores better than one; in turn on a GPU."""
    os.environ.update(KEEP_MEMORY)
    waiting = [name for name in BATCHES if not (work / name / f"{name}.json").exists()]
    learning = sum(getattr(preset, name).passes > 0 for name in BATCHES)
    threads, spawn = max(1, (os.cpu_count() or 1) // max(learning, 1)), multiprocessing.get_context("spawn")
    jobs = [
        spawn.Process(target=train_network, args=(name, preset, corpora, work, threads), daemon=True)
        for name in waiting
    ]
    for job in jobs:
        job.start()
        if torch.cuda.is_available():
            job.join()
    for job in jobs:
        job.join()
    if any(job.exitcode for job in jobs):
        raise ModelError("Training stopped on the error above. Run the same command again to resume.")


def train_decoder(encoders: Encoders, names: Names, corpora: Corpora, seed: int) -> dict[str, Any]:
    rows = having(corpora.discourse, "fit", "tune")
    essays = [tagged(row, logits) for logits, row in zip(word_logits(encoders, names, rows), rows, strict=True)]
    decoder, f1 = fit_decoder(essays, seed)
    return {"decoder": decoder.to_json(), "figures": span_figures(len(having(rows, "tune")), f1)}


def featured(observer: Observer, rows: list[Row], path: Path) -> Featured:
    def observe() -> list[dict[str, float] | None]:
        found = tqdm(observer.observe((row.text, row.context) for row in rows), path.stem, len(rows), mininterval=5)
        return [one.features if isinstance(one, Observation) else None for one in found]

    return [(row, features) for row, features in zip(rows, remembered(path, observe), strict=True) if features]


def test_figures(analyser: Analyser, corpora: Corpora) -> dict[str, Any]:
    return {
        "test_marks": evaluate_marks(analyser, having(corpora.essays, "test")),
        "test_spans": evaluate_spans(analyser, having(corpora.discourse, "test")),
        "seen_spans": evaluate_spans(analyser, having(corpora.discourse, "seen")),
        "test_language": evaluate_traits(analyser, having(corpora.language, "test")),
        "test_summaries": evaluate_traits(analyser, having(corpora.summaries, "test")),
    }


def build(preset: Preset, folder: Path, out: Path, work: Path, cache: Path, spacy_model: str, test: bool) -> Bundle:
    corpora = load_corpora(folder)
    data = {
        name: {"sha256": checksum(folder / f"{name}.jsonl.gz"), "texts": dict(Counter(row.role for row in rows))}
        for name, rows in corpora.by_file().items()
    }
    starts = {name: bundle_at(getattr(preset, name).checkpoint) for name in BATCHES}
    continues = {name: {"id": start.id, **start.manifest["preset"][name]} for name, start in starts.items() if start}
    about = {"preset": asdict(preset), "continues": continues, "data": data}
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "run.json").exists() and out.exists() and any(out.iterdir()):
        raise ModelError(f"{out} is not empty. Name a new folder for the bundle.")
    if remembered(work / "run.json", lambda: about) != about:
        raise ModelError(f"{work} holds a run with other settings or data. Remove it, or name another folder.")

    train_networks(preset, folder, work)
    bundle = Bundle(out)
    for name in BATCHES:
        shutil.copytree(work / name, out, dirs_exist_ok=True)
    encoders = Encoders(bundle, best_runtime(bundle, cache))
    names = language_tools(cache, spacy_model).names
    decoder = remembered(work / "decoder.json", lambda: train_decoder(encoders, names, corpora, preset.seed))
    bundle.write("decoder.json", decoder["decoder"])

    observer = Observer(encoders, Decoder.from_json(decoder["decoder"]), cache, spacy_model)
    essays = featured(observer, having(corpora.essays, "fit", "tune"), work / "essay-features.json")
    summaries = featured(observer, having(corpora.summaries, "fit"), work / "summary-features.json")
    language = featured(observer, having(corpora.language, "fit", "tune"), work / "language-features.json")
    bundle.write("hats.json", hats_to_json(fit_hats(essays, summaries, language, preset.seed)))
    smaller = fit_ablations(essays, summaries, preset.seed)
    bundle.write(ablations.FILE, {name: hats_to_json(hats) for name, hats in smaller.items()})

    tune_marks = tuning_figures(essays, preset.seed)
    figures = {"runtime": encoders.runtime.name, "tune_marks": tune_marks, "tune_spans": decoder["figures"]}
    bundle.seal({**about, "figures": figures})
    if test:
        figures |= test_figures(Analyser(bundle, cache, spacy_model, encoders.runtime), corpora)
        bundle.seal({**about, "figures": figures})
    return bundle
