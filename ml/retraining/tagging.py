"""Teaches the tagger a teacher's corrections, and holds it to its old answers everywhere else."""

from copy import deepcopy
from dataclasses import asdict, replace

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from ml.discourse.decoder import Decoder
from ml.encoders.inputs import Specials
from ml.encoders.tokens import Tokens, tokenize, word_offsets
from ml.evaluation.metrics import mean_of, span_f1
from ml.labels import BEGINS, ENDS, OUTSIDE, STRENGTH
from ml.names import Names
from ml.retraining.evidence import Relabelled
from ml.training.corpora import Row
from ml.training.lessons import BOUNDARY_WEIGHT, word_logits
from ml.training.targets import word_range, word_spans, word_targets

ELEMENT, EDGES = slice(OUTSIDE + 1), [BEGINS, ENDS]


class CorrectionLesson:
    """Taking the tagger's own spans as true would make it too sure of them, which costs the rarer labels."""

    def __init__(
        self, network: nn.Module, essays: list[Relabelled], tokenizer: Tokenizer, specials: Specials, names: Names
    ) -> None:
        self.rows = [Row(str(i), "", one.text, one.context, {}, [], "train") for i, one in enumerate(essays)]
        self.tokenizer, self.specials, self.names = tokenizer, specials, names
        self.tokens = [self.read(essay) for essay in essays]
        self.essays, self.targets = essays, dict[int, Tensor]()
        self.original = deepcopy(network)  # it stays on the CPU

    def read(self, essay: Relabelled) -> Tokens:
        """The tokens are those of the disguised text, and the words' offsets those of the original."""
        tokens = tokenize(self.tokenizer, self.names.disguise(essay.text, essay.context).text, essay.context)
        return replace(tokens, words=word_offsets(essay.text))

    def wanted(self, i: int) -> Tensor:
        """[words, columns]: the chances that the tagger first gave, and certainty where the teacher corrected it."""
        if i not in self.targets:
            with torch.no_grad():
                wanted = word_logits(self.original, [self.tokens[i]], self.specials)
            wanted[:, ELEMENT], wanted[:, EDGES] = wanted[:, ELEMENT].softmax(1), wanted[:, EDGES].sigmoid()
            essay, words = self.essays[i], self.tokens[i].words
            given = torch.from_numpy(word_targets(list(map(asdict, essay.spans)), words))
            for correction in essay.corrections:
                own = slice(*word_range(correction._asdict(), words))
                wanted[own, ELEMENT] = functional.one_hot(given[own, 0].long(), OUTSIDE + 1).float()
                wanted[own, BEGINS], wanted[own, ENDS] = given[own, 1], given[own, 2]
            self.targets[i] = wanted
        return self.targets[i]

    def padded_width(self, tokens: int) -> int:
        return tokens

    def loss(self, network: nn.Module, rows: list[Row], random: np.random.Generator) -> Tensor:
        places = [int(row.id) for row in rows]
        wanted = torch.cat([self.wanted(i) for i in places])
        logits = word_logits(network, [self.tokens[i] for i in places], self.specials)
        return (
            functional.cross_entropy(logits[:, ELEMENT], wanted[:, ELEMENT])
            + BOUNDARY_WEIGHT * functional.binary_cross_entropy_with_logits(logits[:, EDGES], wanted[:, EDGES])
            + functional.mse_loss(logits[:, STRENGTH], wanted[:, STRENGTH])
        )


def agreement(network: nn.Module, decoder: Decoder, essays: list[Relabelled], lesson: CorrectionLesson) -> float:
    """Macro F1 against the spans as teachers left them."""
    pairs = []
    for essay in essays:
        tokens = lesson.read(essay)
        with torch.no_grad():
            found = decoder.decode(essay.text, tokens.words, word_logits(network, [tokens], lesson.specials).numpy())
        pairs.append(
            (word_spans([*map(asdict, found)], tokens.words), word_spans([*map(asdict, essay.spans)], tokens.words))
        )
    return mean_of(span_f1(pairs) or {"": 0})
