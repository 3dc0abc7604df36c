import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from ml.bundle import SHIPPED, Bundle
from ml.context import Context
from ml.encoders.weights import load_network
from ml.training import lessons, loop
from ml.training.corpora import Row, having, load_corpora
from ml.training.networks import train_network
from ml.training.presets import Preset, Recipe
from ml.training.pretrained import load_start
from ml.training.spoiling import Sprinkler, TopicSwapper
from tests.essays import MIDDLING
from tests.models.tiny import save_checkpoint, save_corpora
from tests.system.commands import rubricate

CORPORA = Path(__file__).parents[3] / "shared" / "corpora"


def test_the_full_preset_trains_a_bundle_that_scores(tmp_path):
    scorer, tagger = (save_checkpoint(name, tmp_path / name) for name in ("deberta-v2", "longformer"))
    out, installed = tmp_path / "bundle", {"RUBRICATE_BUNDLE": str(tmp_path / "bundle")}
    train = ["train", save_corpora(tmp_path / "corpora"), out, "--preset=full", "--scorer", scorer, "--tagger", tagger]
    run = rubricate(*train, "--passes=2:1", "--test")
    assert "scorer: 100%" in run.stderr
    assert json.loads(run.stdout)["test_marks"]["essays"] == 6
    Bundle(out).verify()
    assert [Bundle(out).manifest["preset"][name]["passes"] for name in ("scorer", "tagger")] == [2, 1]
    evaluated = rubricate("evaluate", tmp_path / "corpora" / "persuade.jsonl.gz", "--json", env=installed)
    assert json.loads(evaluated.stdout) == json.loads(run.stdout)["test_marks"]
    assert json.loads(evaluated.stdout)["ablations"].keys() == {"measures", "deberta", "both"}
    traits = rubricate("evaluate", tmp_path / "corpora" / "commonlit.jsonl.gz", env=installed).stdout
    assert f"{json.loads(run.stdout)['test_summaries']['mcrmse']:.3f} (" in traits
    assert "wording" in traits

    (tmp_path / "essay.txt").write_text(MIDDLING)
    result = json.loads(rubricate("score", tmp_path / "essay.txt", "--format=jsonl", env=installed).stdout)
    assert result["status"] == "scored"
    assert "other settings" in rubricate(*train, "--passes=3", status=1).stderr


@pytest.mark.parametrize("name", ["scorer", "tagger"])
def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch, name):
    recipe = Recipe(save_checkpoint("bert", tmp_path / "bert"), passes=1, rate=1e-3, step_tokens=800)
    preset, corpora = Preset("tiny", recipe, recipe, window=256), save_corpora(tmp_path / "corpora")
    steps, run = [], lessons.run

    def weights(folder, preset=preset):
        (tmp_path / folder).mkdir(exist_ok=True)
        train_network(name, preset, corpora, tmp_path / folder, torch.get_num_threads())
        return (tmp_path / folder / name / f"{name}.safetensors").read_bytes()

    def counted(*arguments):
        steps.append(1)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return run(*arguments)

    monkeypatch.setattr(loop, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(lessons, "run", counted)
    with pytest.raises(KeyboardInterrupt):
        weights("stopped")
    resumed, steps_taken = weights("stopped"), len(steps)
    assert weights("straight") == resumed
    assert len(steps) - steps_taken == steps_taken - 1  # only the interrupted step was done twice
    assert weights("other seed", replace(preset, seed=1)) != resumed


def test_training_can_go_on_from_a_bundle():
    network, _, _, window = load_start("scorer", str(SHIPPED), window=512)
    assert window == Bundle(SHIPPED).read("scorer.json")["window"]
    assert network.traits.weight.abs().sum() > 0  # a new head is all zeros
    assert not network.encoder.embeddings.word_embeddings.weight.requires_grad


def test_a_continued_tagger_ends_halfway_back_and_no_passes_keep_it(tmp_path):
    recipe = Recipe(save_checkpoint("bert", tmp_path / "bert"), passes=0.3, rate=1e-2, step_tokens=800)
    corpora, head = save_corpora(tmp_path / "corpora"), "head.weight"

    def trained(folder, recipe):
        (tmp_path / folder).mkdir()
        train_network(
            "tagger", Preset("tiny", recipe, recipe, 256), corpora, tmp_path / folder, torch.get_num_threads()
        )
        (bundle := Bundle(tmp_path / folder / "tagger")).seal({})
        return load_network(bundle, "tagger").state_dict()[head]

    first, onward = trained("first", recipe), replace(recipe, checkpoint=str(tmp_path / "first" / "tagger"))
    second, last_step = trained("second", onward), torch.load(tmp_path / "second" / "tagger.pt")["network"][head]
    assert not torch.allclose(first, last_step)
    assert torch.allclose(second, (first + last_step) / 2)
    assert torch.equal(trained("kept", replace(onward, passes=0)), first)


def test_rare_words_lower_the_labels_of_only_the_essays_that_get_them():
    sprinkle, labels, random = Sprinkler(), {"quality": 1.0, "vocabulary": 1.0}, np.random.default_rng(0)
    results = [sprinkle(MIDDLING, labels, random) for _ in range(200)]
    spoiled = [own for text, own in results if text != MIDDLING]
    assert 5 < len(spoiled) < 30
    assert all(own["vocabulary"] < own["quality"] < 1 for own in spoiled)
    assert all(own == labels for text, own in results if text == MIDDLING)


def test_only_a_prompts_own_words_are_swapped_and_each_alike_throughout():
    _, tokenizer, _, _ = load_start("tagger", str(SHIPPED), window=0)
    texts = {"sea": "we like the whale and the whale likes us", "sky": "we like the rocket and the rocket likes us"}
    swap = TopicSwapper(tokenizer, [Row("", name, texts[name], Context(), {}, [], "train") for name in [*texts] * 20])
    seen, random = set(), np.random.default_rng(0)
    for _ in range(30):
        ids = np.array(tokenizer.encode(texts["sea"], add_special_tokens=False).ids)
        swap(ids, "sea", random)
        words = tokenizer.decode(ids.tolist()).split()
        assert " ".join(words) == texts["sea"].replace("whale", words[3])
        seen.add(words[3])
    assert len(seen) > 3


@pytest.mark.skipif(not CORPORA.exists(), reason="the corpora are not beside this checkout")
def test_no_held_out_essay_teaches_any_model():
    corpora, splits = load_corpora(CORPORA), json.loads((CORPORA / "splits.json").read_text())
    rows = [row for corpus in vars(corpora).values() for row in corpus]
    taught, trained = having(rows, "train", "fit", "tune"), having(rows, "train")
    assert not {row.id for row in taught} & {row.id for row in having(rows, "test", "seen")}
    assert not {row.id for row in trained} & {row.id for row in having(rows, "fit", "tune")}
    assert not {row.prompt for row in taught} & {*splits["persuade"]["test"], *splits["commonlit"]["test"]}
    assert not {row.prompt for row in trained} & set(splits["persuade"]["tune"])
    assert len(having(corpora.discourse, "seen")) == 500
