"""Loads the checkpoint that a network starts from."""

from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer

from ml.bundle import Bundle, bundle_at
from ml.encoders.deberta import Scorer
from ml.encoders.grow import grow_deberta, grow_longformer
from ml.encoders.inputs import TAGGER_WINDOW, Specials
from ml.encoders.longformer import Tagger
from ml.encoders.rounding import from_int8, to_int8
from ml.encoders.weights import load_network
from ml.errors import ModelError

GROWERS = {"deberta-v2": grow_deberta, "longformer": grow_longformer}

Start = tuple[Scorer | Tagger, Tokenizer, Specials, int]  # the last is the tokens that it reads at once


def trained_start(bundle: Bundle, name: str) -> Start:
    about, network = bundle.read(f"{name}.json"), load_network(bundle, name)
    freeze_embeddings(network.encoder)
    tokenizer = Tokenizer.from_file(str(bundle.folder / about["tokenizer"]))
    return network, tokenizer, Specials(**about["specials"]), about["window"]


def load_start(name: str, checkpoint: str, window: int) -> Start:
    if bundle := bundle_at(checkpoint):
        bundle.verify()
        return trained_start(bundle, name)
    if name == "scorer":
        return Scorer(load_encoder(checkpoint, "deberta-v2", window), window), *load_tokenizer(checkpoint), window
    return Tagger(load_encoder(checkpoint, "longformer", window)), *load_tokenizer(checkpoint), TAGGER_WINDOW


def load_tokenizer(checkpoint: str) -> tuple[Tokenizer, Specials]:
    loaded: Any = AutoTokenizer.from_pretrained(checkpoint)
    tokenizer = loaded.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer, Specials(loaded.cls_token_id, loaded.sep_token_id, loaded.pad_token_id, loaded.mask_token_id)


def load_encoder(checkpoint: str, architecture: str, window: int) -> Any:
    model = AutoModel.from_pretrained(checkpoint, dtype=torch.float32)
    if model.config.model_type in ("bert", "roberta"):
        model = GROWERS[architecture](model, window)
    elif model.config.model_type != architecture:
        raise ModelError(f"{checkpoint} is a {model.config.model_type} model, not {architecture}, bert or roberta.")
    model.pooler = None
    # Frozen words keep what they meant in pretraining, which unseen topics need, and the two networks can
    # share one stored table. Rounding it first lets the layers learn the values that will ship.
    freeze_embeddings(model)
    words = model.embeddings.word_embeddings.weight
    words.copy_(from_int8(*to_int8(words)))
    return model


def freeze_embeddings(encoder: Any) -> None:
    encoder.embeddings.word_embeddings.requires_grad_(False)
    if encoder.embeddings.position_embeddings is not None:
        encoder.embeddings.position_embeddings.requires_grad_(False)
