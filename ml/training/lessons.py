"""What each network is shown, and the loss that it learns by."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from typing import Protocol

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from ml.encoders.inputs import TAGGER_WINDOW, Specials, scorer_batch, tagger_batch, windows
from ml.encoders.tokens import Tokens, tokenize
from ml.labels import BEGINS, ENDS, OUTSIDE, SCORER_HEADS, STRENGTH
from ml.training.corpora import Row
from ml.training.spoiling import TopicSwapper
from ml.training.targets import word_targets

RARE_ELEMENTS = {"Counterclaim", "Rebuttal"}
# Teachers often leave out the task or passage, and pasted text often loses its line breaks.
WITHOUT_TASK, WITHOUT_PASSAGE, WITHOUT_BREAKS = 0.3, 0.25, 0.08
MASKED_TOKENS = 0.08  # stands in for dropout
BOUNDARY_WEIGHT, STRENGTH_WEIGHT = 4.0, 0.3
# Evidence holds over half of all words, so the short elements weigh more. In the order of ELEMENTS, then outside.
ELEMENT_WEIGHTS = torch.tensor([1.0, 1.5, 1.3, 2.0, 2.0, 0.7, 1.0, 1.0])
HEAD_WEIGHTS = {"quality": 1.0, "ideas": 0.3, "organization": 0.3, "content": 0.5, "wording": 0.5}
LANGUAGE_HEAD_WEIGHT = 0.2

Labels = dict[str, float]
Spoiler = Callable[[str, Labels, np.random.Generator], tuple[str, Labels]]


class Lesson(Protocol):
    rows: list[Row]
    tokenizer: Tokenizer

    def padded_width(self, tokens: int) -> int: ...
    def loss(self, network: nn.Module, rows: list[Row], random: np.random.Generator) -> Tensor: ...


def varied_tokens(tokenizer: Tokenizer, row: Row, random: np.random.Generator) -> Tokens:
    context = row.context
    if random.random() < WITHOUT_TASK:
        context = replace(context, task="")
    if random.random() < (WITHOUT_PASSAGE / 3 if context.kind == "summary" else WITHOUT_PASSAGE):
        context = replace(context, passage="")
    return tokenize(tokenizer, row.text.replace("\n", " ") if random.random() < WITHOUT_BREAKS else row.text, context)


def run(network: nn.Module, batch: dict[str, np.ndarray]) -> Tensor:
    device = next(network.parameters()).device
    outputs: Tensor = network(**{name: torch.from_numpy(array).to(device) for name, array in batch.items()})
    return outputs


def word_logits(network: nn.Module, essays: list[Tokens], specials: Specials) -> Tensor:
    """The tagger's [words, columns], from each word's first token. Whether a span ends is read from its last."""
    parts = [part for tokens in essays for part in windows(tokens, TAGGER_WINDOW)]
    padded = run(network, tagger_batch(parts, specials)).cpu()
    logits = torch.cat([row[: len(part.ids)] for row, part in zip(padded, parts, strict=True)])
    each = list(zip(logits.split([len(tokens.ids) for tokens in essays]), essays, strict=True))
    words = torch.cat([essay[tokens.first] for essay, tokens in each])
    words[:, ENDS] = torch.cat([essay[tokens.last, ENDS] for essay, tokens in each])
    return words


@dataclass
class ScorerLesson:
    rows: list[Row]
    targets: dict[str, Labels]  # for each row's id, the heads that have one
    tokenizer: Tokenizer
    specials: Specials
    window: int
    spoil: Spoiler | None = None

    def __post_init__(self) -> None:
        self.weights = torch.tensor([HEAD_WEIGHTS.get(head, LANGUAGE_HEAD_WEIGHT) for head in SCORER_HEADS])

    def padded_width(self, tokens: int) -> int:
        return tokens // ceil(tokens / (self.window - 2))

    def loss(self, network: nn.Module, rows: list[Row], random: np.random.Generator) -> Tensor:
        essays, labels = [], []
        for row in rows:
            text, own = row.text, self.targets[row.id]
            if self.spoil:
                text, own = self.spoil(text, own, random)
            essays.append(windows(varied_tokens(self.tokenizer, replace(row, text=text), random), self.window))
            labels.append(own)
        outputs = run(network, scorer_batch([part for parts in essays for part in parts], self.specials)).cpu()
        outputs = torch.stack([parts.mean(0) for parts in outputs.split([len(parts) for parts in essays])])
        wanted = torch.tensor([[own.get(head, np.nan) for head in SCORER_HEADS] for own in labels])
        errors = functional.huber_loss(outputs, wanted.float().nan_to_num(), reduction="none")
        return (errors * ~wanted.isnan() * self.weights).sum(1).mean()


@dataclass
class TaggerLesson:
    rows: list[Row]
    tokenizer: Tokenizer
    specials: Specials

    def __post_init__(self) -> None:
        rare = [row for row in self.rows if RARE_ELEMENTS & {span["label"] for span in row.spans}]
        self.swap_topic = TopicSwapper(self.tokenizer, self.rows)
        self.rows = self.rows + rare

    def padded_width(self, tokens: int) -> int:
        return tokens

    def loss(self, network: nn.Module, rows: list[Row], random: np.random.Generator) -> Tensor:
        essays = [varied_tokens(self.tokenizer, row, random) for row in rows]
        for row, tokens in zip(rows, essays, strict=True):
            self.swap_topic(tokens.ids, row.prompt, random)
            tokens.ids[random.random(len(tokens.ids)) < MASKED_TOKENS] = self.specials.mask
        logits = word_logits(network, essays, self.specials)
        wanted = [word_targets(row.spans, tokens.words) for row, tokens in zip(rows, essays, strict=True)]
        element, begins, ends, strength = torch.from_numpy(np.concatenate(wanted)).T
        boundaries = functional.binary_cross_entropy_with_logits(logits[:, BEGINS], begins)
        boundaries = boundaries + functional.binary_cross_entropy_with_logits(logits[:, ENDS], ends)
        return (
            functional.cross_entropy(logits[:, : OUTSIDE + 1], element.long(), weight=ELEMENT_WEIGHTS)
            + BOUNDARY_WEIGHT * boundaries
            + STRENGTH_WEIGHT * ((logits[:, STRENGTH] - strength.nan_to_num()) ** 2 * ~strength.isnan()).mean()
        )
