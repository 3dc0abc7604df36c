"""Trains one of the two networks, from its pretrained checkpoint to its last step."""

from collections import deque
from pathlib import Path
from statistics import fmean

import torch
from tqdm import tqdm

from ml.bundle import Bundle
from ml.encoders.deberta import Scorer
from ml.encoders.inputs import TAGGER_WINDOW
from ml.encoders.longformer import Tagger
from ml.encoders.weights import save_network
from ml.training.corpora import having, load_corpora
from ml.training.lessons import Lesson, ScorerLesson, TaggerLesson
from ml.training.loop import train
from ml.training.presets import Preset
from ml.training.pretrained import load_encoder, load_tokenizer
from ml.training.targets import scorer_targets


def train_network(name: str, preset: Preset, corpora_folder: Path, work: Path, threads: int) -> None:
    """Leaves the network's bundle files in `work / name`. A finished checkpoint is only packed again."""
    torch.set_num_threads(threads)
    torch.manual_seed(preset.seed)
    recipe, corpora = getattr(preset, name), load_corpora(corpora_folder)
    tokenizer, specials = load_tokenizer(recipe.checkpoint)
    network: Scorer | Tagger
    lesson: Lesson
    if name == "scorer":
        network = Scorer(load_encoder(recipe.checkpoint, "deberta-v2"), preset.window)
        rows = having(corpora.essays + corpora.language + corpora.summaries, "train")
        lesson = ScorerLesson(rows, scorer_targets(corpora), tokenizer, specials, preset.window)
    else:
        network = Tagger(load_encoder(recipe.checkpoint, "longformer"))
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
    (work / name).mkdir(exist_ok=True)
    window = preset.window if name == "scorer" else TAGGER_WINDOW
    save_network(Bundle(work / name), name, network, tokenizer, specials, window)
