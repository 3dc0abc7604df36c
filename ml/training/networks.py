"""Trains one of the two networks, from its pretrained checkpoint to its last step."""

from collections import deque
from pathlib import Path
from statistics import fmean

import torch
from tqdm import tqdm

from ml.bundle import Bundle, bundle_at
from ml.encoders.weights import load_network, save_network
from ml.training.corpora import Corpora, Row, having, load_corpora
from ml.training.lessons import Lesson, ScorerLesson, TaggerLesson
from ml.training.loop import train
from ml.training.presets import Preset
from ml.training.pretrained import load_start
from ml.training.spoiling import Sprinkler
from ml.training.targets import scorer_targets

SMALL_CORPUS_SHOWINGS = 3  # in each pass: the traits have a third as many texts to learn from as the mark has


def scorer_rows(corpora: Corpora) -> list[Row]:
    """An essay that two corpora hold is shown with its task, and with the labels of both."""
    essays = {row.id: row for row in having(corpora.essays, "train")}
    small = [essays.pop(row.id, row) for row in having(corpora.language + corpora.summaries, "train")]
    return [*essays.values(), *small * SMALL_CORPUS_SHOWINGS]


def train_network(name: str, preset: Preset, corpora_folder: Path, work: Path, threads: int) -> None:
    """Leaves the network's bundle files in `work / name`. A finished checkpoint is only packed again."""
    torch.set_num_threads(threads)
    torch.manual_seed(preset.seed)
    recipe, corpora = getattr(preset, name), load_corpora(corpora_folder)
    network, tokenizer, specials, window = load_start(name, recipe.checkpoint, preset.window)
    lesson: Lesson
    if name == "scorer":
        lesson = ScorerLesson(scorer_rows(corpora), scorer_targets(corpora), tokenizer, specials, window, Sprinkler())
    else:
        lesson = TaggerLesson(having(corpora.discourse, "train"), tokenizer, specials)
    with tqdm(desc=name, mininterval=5, smoothing=0) as progress:
        losses = deque[float](maxlen=200)
        for step in train(network, lesson, recipe, preset.seed, work / f"{name}.pt"):
            if not losses:
                progress.total = step.total
                progress.n = progress.last_print_n = progress.initial = step.done - 1
            losses.append(step.loss)
            progress.set_postfix(loss=f"{fmean(losses):.3f}", refresh=False)
            progress.update()
    if name == "tagger" and (first := bundle_at(recipe.checkpoint)):
        # More passes fit it to the training prompts. Halfway back, it does better on new ones than at either end.
        before = load_network(first, name).state_dict()
        network.load_state_dict({key: (weight + before[key]) / 2 for key, weight in network.state_dict().items()})
    (work / name).mkdir(exist_ok=True)
    save_network(Bundle(work / name), name, network, tokenizer, specials, window)
