"""Saves the two networks into a bundle as int8 safetensors, and loads them back."""

from dataclasses import asdict
from typing import Any

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from transformers import DebertaV2Config, DebertaV2Model, LongformerConfig, LongformerModel

from ml.bundle import Bundle, checksum
from ml.encoders.deberta import Scorer
from ml.encoders.inputs import Specials
from ml.encoders.longformer import Tagger
from ml.encoders.rounding import from_int8, to_int8

WORDS = "encoder.embeddings.word_embeddings.weight"
SCALES = ".scales"


def rounded(weights: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """The encoder's matrices become int8; biases, norms, marks and heads are small and stay exact."""
    stored = dict(weights)
    for name, weight in weights.items():
        if name.startswith("encoder.") and weight.ndim == 2:
            stored[name], stored[name + SCALES] = to_int8(weight)
    return stored


def save_network(
    bundle: Bundle, name: str, network: Scorer | Tagger, tokenizer: Tokenizer, specials: Specials, window: int
) -> None:
    weights = dict(network.state_dict())
    # Word tables and tokenizers are named by their content, so two networks that share one store it once.
    words, vocabulary = bundle.folder / "words.safetensors", bundle.folder / "tokenizer.json"
    words.write_bytes(save(rounded({WORDS: weights.pop(WORDS)})))
    tokenizer.save(str(vocabulary), pretty=False)
    words, vocabulary = (
        path.replace(path.with_stem(f"{path.stem}-{checksum(path)[:8]}")) for path in (words, vocabulary)
    )
    (bundle.folder / f"{name}.safetensors").write_bytes(save(rounded(weights)))
    config = {key: value for key, value in network.encoder.config.to_dict().items() if not key.startswith("_")}
    about = {"words": words.name, "tokenizer": vocabulary.name, "specials": asdict(specials), "window": window}
    bundle.write(f"{name}.json", {**about, "config": config}, indent=2)


def load_network(
    bundle: Bundle, name: str, scorer: type[Scorer] = Scorer, tagger: type[Tagger] = Tagger
) -> Scorer | Tagger:
    about = bundle.read(f"{name}.json")
    config: dict[str, Any] = about["config"]
    network = (
        scorer(DebertaV2Model(DebertaV2Config(**config)), about["window"])
        if name == "scorer"
        else tagger(LongformerModel(LongformerConfig(**config), add_pooling_layer=False))
    )
    stored = load_file(bundle.folder / f"{name}.safetensors") | load_file(bundle.folder / about["words"])
    network.load_state_dict(
        {
            key: from_int8(weight, stored[key + SCALES]) if key + SCALES in stored else weight
            for key, weight in stored.items()
            if not key.endswith(SCALES)
        }
    )
    return network.eval()
