"""Writes a bundle with the `full` preset's architectures and random weights, for `rubricate bench` to time.

python -m benchmarks.full_preset FOLDER

It keeps the shipped tokenizer, decoder and hats. Its marks mean nothing.
"""

import shutil
import sys
from pathlib import Path

import torch
from transformers import DebertaV2Config, DebertaV2Model, LongformerConfig, LongformerModel

from ml.bundle import SHIPPED, Bundle
from ml.encoders.deberta import Scorer
from ml.encoders.inputs import TAGGER_WINDOW
from ml.encoders.longformer import Tagger
from ml.encoders.weights import save_network
from ml.training.presets import PRESETS
from ml.training.pretrained import trained_start

BASE = {"hidden_size": 768, "num_hidden_layers": 12, "num_attention_heads": 12, "intermediate_size": 3072}
DEBERTA_V3 = {
    "position_buckets": 256,
    "max_relative_positions": 512,
    "share_att_key": True,
    "position_biased_input": False,
}
LONGFORMER = {"attention_window": [512] * 12}


def main(folder: Path) -> None:
    torch.manual_seed(0)
    folder.mkdir()
    shipped, bundle, window = Bundle(SHIPPED), Bundle(folder), PRESETS["full"].window
    _, tokenizer, specials, _ = trained_start(shipped, "scorer")
    scorer, tagger = (shipped.read(f"{name}.json")["config"] | BASE for name in ("scorer", "tagger"))
    deberta = DebertaV2Model(DebertaV2Config(**scorer | DEBERTA_V3))
    longformer = LongformerModel(LongformerConfig(**tagger | LONGFORMER), add_pooling_layer=False)
    save_network(bundle, "scorer", Scorer(deberta, window), tokenizer, specials, window)
    save_network(bundle, "tagger", Tagger(longformer), tokenizer, specials, TAGGER_WINDOW)
    for name in ("decoder.json", "hats.json"):
        shutil.copy(SHIPPED / name, folder)
    bundle.seal({})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
