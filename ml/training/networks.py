"""Trains one of the two networks, from its pretrained checkpoint to its last step."""

from pathlib import Path

import torch

from ml.bundle import Bundle
from ml.encoders.deberta import Scorer
from ml.encoders.inputs import TAGGER_WINDOW
from ml.encoders.longformer import Tagger
from ml.encoders.weights import save_network
from ml.training.corpora import load_corpora
from ml.training.lessons import Lesson, ScorerLesson, TaggerLesson
from ml.training.loop import train
from ml.training.presets import Preset
from ml.training.pretrained import load_encoder, load_tokenizer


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
        lesson = ScorerLesson(corpora, tokenizer, specials, preset.window)
    else:
        network = Tagger(load_encoder(recipe.checkpoint, "longformer"))
        lesson = TaggerLesson(corpora, tokenizer, specials)
    train(network, lesson, recipe, preset.seed, work / f"{name}.pt")
    (work / name).mkdir(exist_ok=True)
    window = preset.window if name == "scorer" else TAGGER_WINDOW
    save_network(Bundle(work / name), name, network, tokenizer, specials, window)
