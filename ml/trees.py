"""XGBoost models as JSON, which later releases of XGBoost promise to read."""

import json
from typing import Any

import xgboost


def trees_to_json(trees: xgboost.Booster) -> Any:
    return json.loads(trees.save_raw("json"))


def trees_from_json(stored: Any) -> xgboost.Booster:
    # One row at a time gains nothing from more threads, and they would spin on cores that the encoders need.
    return xgboost.Booster({"nthread": 1}, model_file=bytearray(json.dumps(stored).encode()))
