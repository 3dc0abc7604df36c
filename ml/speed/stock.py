"""The same models and notes as Rubricate's, run the usual way: transformers in float32, all of spaCy, and shap."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import shap
import torch
from torch import Tensor

from ml.analyser import Analyser
from ml.bundle import Bundle
from ml.encoders.deberta import Scorer
from ml.encoders.inputs import BATCHES, Window
from ml.encoders.longformer import Tagger
from ml.encoders.torch_runtime import TorchRuntime
from ml.encoders.weights import load_network
from ml.hat.model import Hat
from ml.language.pipeline import load_pipeline


def embedded(network: Scorer | Tagger, ids: Tensor, marks: Tensor) -> Tensor:
    states: Tensor = network.encoder.embeddings.word_embeddings(ids) + network.marks(marks).sum(2)
    return states


class StockScorer(Scorer):
    def encode(self, ids: Tensor, marks: Tensor, present: Tensor) -> Tensor:
        states: Tensor = self.encoder(inputs_embeds=embedded(self, ids, marks), attention_mask=present)[0]
        return states


class StockTagger(Tagger):
    def encode(self, ids: Tensor, marks: Tensor, present: Tensor) -> Tensor:
        is_global = torch.zeros_like(ids)
        is_global[:, 0] = 1
        states: Tensor = self.encoder(
            inputs_embeds=embedded(self, ids, marks), attention_mask=present.long(), global_attention_mask=is_global
        )[0]
        return states


class StockRuntime(TorchRuntime):
    is_half = False

    def __init__(self, bundle: Bundle) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.name = f"transformers on {self.device}, float32"
        self.networks = {name: load_network(bundle, name, StockScorer, StockTagger).to(self.device) for name in BATCHES}
        self.windows_a_call = dict.fromkeys(BATCHES, 1)

    def call_size(self, name: str, longest: Window) -> int:
        return self.windows_a_call[name]


class StockHat(Hat):
    @cached_property
    def explainer(self) -> Any:
        return shap.TreeExplainer(self.trees)

    def shap_values(self, standard: np.ndarray) -> tuple[float, np.ndarray]:
        [values] = self.explainer.shap_values(standard)
        return float(self.explainer.expected_value), values


def stock_analyser(bundle: Bundle, cache: Path, spacy_model: str, runtime: StockRuntime) -> Analyser:
    analyser = Analyser(bundle, cache, spacy_model, runtime)
    analyser.observer.nlp = load_pipeline(cache, spacy_model, whole=True)
    analyser.hats = {family: StockHat(**vars(hat)) for family, hat in analyser.hats.items()}
    return analyser
