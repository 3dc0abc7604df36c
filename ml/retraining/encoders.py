"""Fine-tunes a bundle's two networks on one school's essays."""

import shutil
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ml.bundle import Bundle
from ml.encoders.inputs import Specials
from ml.encoders.weights import load_network, save_network
from ml.hat.model import Hats
from ml.labels import SCORER_HEADS
from ml.retraining.evidence import Example, Features, Progress, Relabelled
from ml.retraining.pooling import centred, places_by_set, relative_marks
from ml.training.corpora import Row
from ml.training.lessons import Lesson, ScorerLesson, TaggerLesson
from ml.training.loop import train
from ml.training.presets import Recipe
from ml.training.pretrained import freeze_embeddings

PASSES, SHARE_OF_FIRST_RATE = {"scorer": 2, "tagger": 6}, 0.4
STEP_TOKENS = 600  # small, because a school has few essays and they must still make enough steps
LEAST_RELABELLED = 5
LEAST_PULL = 0.05  # of the heads on the hat, below which a miss would ask for an absurd move


def head_targets(hats: Hats, examples: list[Example], features: Features) -> Iterator[dict[str, float]]:
    """For each essay, the least move of the scorer's heads that closes what the refitted hat still misses.

    The hat itself then stays as it is, fitted on outputs for essays that the encoders had not seen.
    """
    qualities = np.array([hats[one.set.family].predict([features[one]])[0] for one in examples])
    marks, relative = relative_marks(examples, qualities), centred(qualities, places_by_set(examples))
    # What the hat would miss by chance alone is not asked for: it would only pull every head towards the mean.
    misses = marks - relative * (marks @ relative) / max(relative @ relative, 1e-9)
    for example, miss in zip(examples, misses.tolist(), strict=True):
        hat = hats[example.set.family]
        each = zip(hat.features, (hat.weights / hat.spreads).tolist(), strict=True)
        pulls = {feature.name: pull for feature, pull in each if feature.name in SCORER_HEADS}
        size = max(sum(pull**2 for pull in pulls.values()), LEAST_PULL)
        yield {head: features[example][head] + miss * pulls.get(head, 0) / size for head in SCORER_HEADS[:-1]}


def fine_tune(
    original: Bundle,
    work: Path,
    hats: Hats,
    examples: list[Example],
    features: Features,
    relabelled: list[Relabelled],
    progress: Progress,
) -> Bundle:
    """A whole bundle in `work`. The tagger stays as it is until enough essays have corrected spans."""
    tuned = Bundle(shutil.copytree(original.folder, work / "bundle", copy_function=shutil.copyfile))
    tuned.folder.chmod(0o700)  # an installed bundle may be read-only
    for name in ("scorer", "tagger") if len(relabelled) >= LEAST_RELABELLED else ("scorer",):
        about, network = original.read(f"{name}.json"), load_network(original, name)
        tokenizer = Tokenizer.from_file(str(original.folder / about["tokenizer"]))
        specials = Specials(**about["specials"])
        lesson: Lesson
        if name == "scorer":
            rows = [Row(str(i), "", one.text, one.context, {}, [], "train") for i, one in enumerate(examples)]
            targets = {str(i): heads for i, heads in enumerate(head_targets(hats, examples, features))}
            lesson = ScorerLesson(rows, targets, tokenizer, specials, about["window"])
        else:
            rows = [Row("", "", one.text, one.context, {}, list(map(asdict, one.spans)), "train") for one in relabelled]
            lesson = TaggerLesson(rows, tokenizer, specials)
        first = Recipe(**original.manifest["preset"][name])
        recipe = replace(first, passes=PASSES[name], rate=first.rate * SHARE_OF_FIRST_RATE, step_tokens=STEP_TOKENS)
        freeze_embeddings(network.encoder)
        for step in train(network, lesson, recipe, 0, work / f"{name}.pt"):
            progress(f"Fine-tuning the {name}", step.done, step.total)
        save_network(tuned, name, network, tokenizer, specials, about["window"])
    tuned.seal({"preset": original.manifest["preset"], "fine_tuned_from": original.id})
    return tuned
