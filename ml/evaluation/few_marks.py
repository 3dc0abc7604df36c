"""How close suggestions come on a new rubric, as a teacher marks more essays of a class."""

from statistics import fmean
from typing import Any

import numpy as np

from ml.evaluation.metrics import figure, qwk
from ml.evaluation.prompts import Prompt
from ml.evaluation.trials import CLASSES, run_trials

COUNTS = (0, 5, 10, 30)


def over_classes(prompt: Prompt, count: int, method: str) -> dict[str, float]:
    trials = run_trials(prompt.marked, {"length": prompt.merits["length"]}, prompt.scale, count, simulated=True)
    kappa = float(np.mean([qwk(trial.marks, trial.suggested[method]) for trial in trials]))
    if method != "models":  # only they give a range
        return {"qwk": kappa}
    width = float(np.mean([trial.high - trial.low for trial in trials]))
    return {
        "qwk": kappa,
        "in_range": float(np.mean([trial.in_range for trial in trials])),
        "range_width": width,
        "range_share_of_scale": width / prompt.scale.span,
    }


def summary(by_prompt: dict[str, dict[str, float]]) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for key in next(iter(by_prompt.values())):
        figures[key] = figure(fmean(one[key] for one in by_prompt.values()))
        figures[f"{key}_by_prompt"] = {name: figure(one[key]) for name, one in by_prompt.items()}
    return figures


def after_marks(prompts: list[Prompt], method: str) -> dict[str, Any]:
    after = {str(count): summary({one.name: over_classes(one, count, method) for one in prompts}) for count in COUNTS}
    return {"classes_by_prompt": CLASSES, "after_marks": after}
