"""Grows a DeBERTa and a Longformer from a BERT or RoBERTa. Each starts out computing what that does."""

from typing import Any

import torch
from transformers import DebertaV2Config, DebertaV2Model, LongformerConfig, LongformerModel

from ml.encoders.inputs import TAGGER_WINDOW

SIZES = ("vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size", "layer_norm_eps")
POSITIONS = "embeddings.position_embeddings.weight"


def sizes(bert: Any) -> dict[str, Any]:
    return {name: getattr(bert.config, name) for name in (*SIZES, "pad_token_id")}


def body(bert: Any) -> dict[str, torch.Tensor]:
    weights = {name: weight for name, weight in bert.state_dict().items() if not name.startswith("pooler")}
    if bert.config.model_type == "roberta":  # whose first position follows the padding's
        weights[POSITIONS] = weights[POSITIONS][bert.config.pad_token_id + 1 :]
    return weights


def grow_deberta(bert: Any, window: int) -> Any:
    source = body(bert)
    settings: dict[str, Any] = {
        "max_position_embeddings": len(source[POSITIONS]),
        "relative_attention": True,
        "pos_att_type": ["c2p", "p2c"],
        "position_buckets": 32,
        "max_relative_positions": window,
        "norm_rel_ebd": "layer_norm",
        "position_biased_input": True,
        "share_att_key": False,
        "type_vocab_size": 0,
    }
    model = DebertaV2Model(DebertaV2Config(**sizes(bert), **settings))
    weights = {**model.state_dict()}
    for name in weights:
        if ".pos_key_proj." in name or ".pos_query_proj." in name:
            weights[name] = torch.zeros_like(weights[name])
    segment = source.pop("embeddings.token_type_embeddings.weight")[0]
    source[POSITIONS] = source[POSITIONS] + segment
    for name, weight in source.items():
        for part in ("query", "key", "value"):
            name = name.replace(f".{part}.", f".{part}_proj.")
        # DeBERTa divides its scores by a further root of three, for its three kinds of score.
        weights[name] = weight * 3**0.5 if ".query_proj." in name else weight
    model.load_state_dict(weights)
    return model


def grow_longformer(bert: Any, window: int) -> Any:
    skipped = bert.config.pad_token_id + 1
    settings = {
        "max_position_embeddings": TAGGER_WINDOW + skipped,
        "attention_window": [window] * bert.config.num_hidden_layers,
        "type_vocab_size": bert.config.type_vocab_size,
    }
    model = LongformerModel(LongformerConfig(**sizes(bert), **settings), add_pooling_layer=False)
    weights = body(bert)
    for name, weight in body(bert).items():
        for part in ("query", "key", "value"):
            weights[name.replace(f".{part}.", f".{part}_global.")] = weight
    weights[POSITIONS] = weights[POSITIONS][torch.arange(-skipped, TAGGER_WINDOW) % len(weights[POSITIONS])]
    model.load_state_dict(weights)
    return model
