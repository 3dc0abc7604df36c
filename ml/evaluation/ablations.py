"""The quality that each part of the scorer gives without the rest."""

from collections.abc import Sequence

import numpy as np

from ml.bundle import Bundle
from ml.hat.features import DISCOURSE, Feature
from ml.hat.model import hats_from_json
from ml.labels import SCORER_HEADS, SUMMARY_HEADS, six_point_quality, unstandardised
from ml.standard.profile import Profile

FILE = "ablations.json"


def ablated(features: list[Feature]) -> dict[str, list[Feature]]:
    """What each of the two smaller hats is fed. Neither has the tagger's measures."""
    both = [feature for feature in features if feature not in DISCOURSE]
    return {"measures": [feature for feature in both if feature.name not in SCORER_HEADS], "both": both}


def deberta_alone(essay: Profile) -> float:
    if essay.family == "summary":
        return six_point_quality({head: unstandardised(head, essay.features[head]) for head in SUMMARY_HEADS})
    return unstandardised("quality", essay.features["quality"])


class Ablations:
    def __init__(self, bundle: Bundle) -> None:
        stored = bundle.read(FILE) if FILE in bundle.manifest["files"] else {}
        self.hats = {name: hats_from_json(own) for name, own in stored.items()}

    def __call__(self, essays: Sequence[Profile]) -> dict[str, np.ndarray]:
        return {"deberta": np.array(list(map(deberta_alone, essays)))} | {
            name: np.concatenate([hats[essay.family].predict([essay.features]) for essay in essays])
            for name, hats in self.hats.items()
        }
