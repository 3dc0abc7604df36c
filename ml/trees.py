"""XGBoost models as JSON, which later releases of XGBoost promise to read."""

import json
from typing import Any

from ml.imports import hidden

with hidden("sklearn"):  # a second to import, for wrappers that are not used
    from xgboost import Booster, DMatrix

__all__ = ["Booster", "DMatrix", "trees_from_json", "trees_to_json"]


def trees_to_json(trees: Booster) -> Any:
    return json.loads(trees.save_raw("json"))


def trees_from_json(stored: Any) -> Booster:
    # One row at a time gains nothing from more threads, and they would spin on cores that the encoders need.
    return Booster({"nthread": 1}, model_file=bytearray(json.dumps(stored).encode()))
