from dataclasses import replace

import numpy as np
import pytest
import torch

from ml.bundle import Bundle
from ml.context import Context
from ml.training.corpora import Row, load_corpora
from ml.training.networks import plan_lesson, train_network
from ml.training.presets import Preset, Recipe
from ml.training.pretrained import load_start
from ml.training.teaching import Splicer, sentences
from tests.essays import ESSAYS
from tests.models.tiny import save_checkpoint, save_corpora
from tests.system.commands import rubricate


@pytest.mark.parametrize("name", ["scorer", "tagger"])
def test_a_taught_network_ends_nearer_its_teacher_than_one_that_learned_the_labels(tmp_path, name):
    corpora = save_corpora(tmp_path / "corpora")

    def trained(folder, recipe, teacher=""):
        (tmp_path / folder).mkdir()
        preset = Preset("tiny", recipe, recipe, 256, teacher=teacher)
        train_network(name, preset, corpora, tmp_path / folder, torch.get_num_threads())
        Bundle(tmp_path / folder / name).seal({})
        return str(tmp_path / folder / name)

    def gap(student):
        start = load_start(name, student, 256)
        lesson = plan_lesson(name, start, load_corpora(corpora), teacher)
        return lesson.loss(start[0], lesson.show(lesson.rows[:8], np.random.default_rng(1))).item()

    # It has hardly begun to learn, so its outputs are far from the labels.
    teacher = trained("teacher", Recipe(save_checkpoint("roberta", tmp_path / "roberta"), 0.1, 1e-4, 800))
    recipe = Recipe(save_checkpoint("bert", tmp_path / "bert"), 1, 1e-2, 800)
    assert gap(trained("taught", recipe, teacher)) < 0.9 * gap(trained("alone", recipe))


def test_a_splice_takes_sentences_only_from_answers_to_the_same_prompt():
    texts = {"sea": [f"Whale {n}. " * 8 for n in "abc"], "sky": ["Rocket go. " * 8]}
    rows = [Row("", prompt, text.strip(), Context(), {}, [], "train") for prompt in texts for text in texts[prompt]]
    splice, random = Splicer(rows), np.random.default_rng(0)
    made = {splice(rows[0], random).text for _ in range(50)}
    assert {part.strip() for text in made for part in sentences(text)} == {"Whale a.", "Whale b.", "Whale c."}
    assert len(made) > 15
    assert splice(single := replace(rows[0], text="One sentence."), random) == single
    assert all("".join(sentences(text)) == text for text in ESSAYS)


def test_the_taught_preset_needs_a_teacher(tmp_path):
    train = ["train", save_corpora(tmp_path / "corpora"), tmp_path / "out", "--preset=taught"]
    assert "--teacher must name" in rubricate(*train, status=2).stderr
    assert "--teacher must name" in rubricate(*train, "--teacher", tmp_path, status=2).stderr
