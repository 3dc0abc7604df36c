"""Fine-tunes a bundle's two networks on one school's essays."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ml.bundle import Bundle
from ml.discourse.decoder import Decoder
from ml.encoders.deberta import Scorer
from ml.encoders.longformer import Tagger
from ml.encoders.weights import save_network
from ml.encoders.word_vectors import shipped_vectors
from ml.hat.model import Hats
from ml.labels import SCORER_HEADS
from ml.language.dictionary import Dictionary
from ml.names import Names
from ml.retraining.evidence import Example, Features, Progress, Relabelled
from ml.retraining.pooling import centred, places_by_set, predict, relative_marks
from ml.retraining.tagging import CorrectionLesson, agreement
from ml.training.corpora import Row
from ml.training.lessons import Lesson, ScorerLesson
from ml.training.loop import train
from ml.training.presets import Recipe
from ml.training.pretrained import trained_start

PASSES, SHARE_OF_FIRST_RATE = {"scorer": 2, "tagger": 6}, 0.4
STEP_TOKENS = 600  # small, because a school has few essays and they must still make enough steps
LEAST_RELABELLED, CHECKED_ONE_IN = 12, 4
LEAST_PULL = 0.05  # of the heads on the hat, below which a miss would ask for an absurd move


def head_targets(hats: Hats, examples: list[Example], features: Features) -> Iterator[dict[str, float]]:
    """For each essay, the least move of the scorer's heads that closes what the refitted hat still misses.

    The hat itself then stays as it is, fitted on outputs for essays that the encoders had not seen.
    """
    qualities = predict(hats, examples, features)
    marks, relative = relative_marks(examples, qualities), centred(qualities, places_by_set(examples))
    # What the hat would miss by chance alone is not asked for: it would only pull every head towards the mean.
    misses = marks - relative * (marks @ relative) / max(relative @ relative, 1e-9)
    for example, miss in zip(examples, misses.tolist(), strict=True):
        hat = hats[example.set.family]
        each = zip(hat.features, (hat.weights / hat.spreads).tolist(), strict=True)
        pulls = {feature.name: pull for feature, pull in each if feature.name in SCORER_HEADS}
        size = max(sum(pull**2 for pull in pulls.values()), LEAST_PULL)
        yield {head: features[example][head] + miss * pulls.get(head, 0) / size for head in SCORER_HEADS[:-1]}


@dataclass(frozen=True)
class FineTuning:
    """Makes a whole bundle in `work`, at first a copy of the original."""

    original: Bundle
    work: Path
    progress: Progress

    @cached_property
    def tuned(self) -> Bundle:
        folder = shutil.copytree(self.original.folder, self.work / "bundle", copy_function=shutil.copyfile)
        folder.chmod(0o700)  # an installed bundle may be read-only
        return Bundle(folder)

    @cached_property
    def names(self) -> Names:
        """The networks learn from essays as they will read them, and so learn no student's name."""
        return Names(shipped_vectors(), Dictionary())

    def train(self, name: str, network: Scorer | Tagger, lesson: Lesson) -> None:
        first = Recipe(**self.original.manifest["preset"][name])
        recipe = replace(first, passes=PASSES[name], rate=first.rate * SHARE_OF_FIRST_RATE, step_tokens=STEP_TOKENS)
        for step in train(network, lesson, recipe, 0, self.work / f"{name}.pt"):
            self.progress(f"Fine-tuning the {name}", step.done, step.total)

    def teach_scorer(self, hats: Hats, examples: list[Example], features: Features) -> None:
        network, tokenizer, specials, window = trained_start(self.original, "scorer")
        texts = [(self.names.disguise(one.text, one.context).text, one.context) for one in examples]
        rows = [Row(str(i), "", *text, {}, [], "train") for i, text in enumerate(texts)]
        targets = {str(i): heads for i, heads in enumerate(head_targets(hats, examples, features))}
        self.train("scorer", network, ScorerLesson(rows, targets, tokenizer, specials, window))
        save_network(self.tuned, "scorer", network, tokenizer, specials, window)

    def teach_tagger(self, essays: list[Relabelled]) -> str:
        """Says what came of it. A few corrections can unsettle a tagger, so it is kept only if it has gained."""
        if len(essays) < LEAST_RELABELLED:
            return f"The tagger is unchanged: it needs {LEAST_RELABELLED} relabelled essays, and had {len(essays)}."
        network, tokenizer, specials, window = trained_start(self.original, "tagger")
        checks, decoder = essays[::CHECKED_ONE_IN], Decoder.from_json(self.original.read("decoder.json"))
        lesson = CorrectionLesson(
            network, [one for one in essays if one not in checks], tokenizer, specials, self.names
        )
        self.train("tagger", network, lesson)
        before, after = (agreement(one, decoder, checks, lesson) for one in (lesson.original, network))
        figures = f"On {len(checks)} relabelled essays kept back, its F1 went from {before:.2f} to {after:.2f}."
        if after <= before:
            return f"The tagger is unchanged, because teaching it did not help. {figures}"
        save_network(self.tuned, "tagger", network, tokenizer, specials, window)
        return f"The tagger learned from {len(lesson.rows)} relabelled essays. {figures}"

    def sealed(self) -> Bundle:
        self.tuned.seal({"preset": self.original.manifest["preset"], "fine_tuned_from": self.original.id})
        return self.tuned
