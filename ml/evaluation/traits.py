"""How close the rated traits come to people's ratings, on the raters' own scales."""

from typing import Any

import numpy as np
from tqdm import tqdm

from ml.analyser import Analyser
from ml.analysis import Analysis
from ml.evaluation.metrics import RESAMPLES, correlation, figure, flag_figures, interval
from ml.evaluation.sample import NothingToMeasure
from ml.labels import UNITS, unstandardised
from ml.training.corpora import Row


def trait_figures(traits: list[str], rated: np.ndarray, found: np.ndarray) -> dict[str, Any]:
    """Both arrays are [texts, traits]. MCRMSE is the mean over the traits of the root mean squared error."""
    squares, random = (found - rated) ** 2, np.random.default_rng(0)
    resampled = [np.sqrt(random.choice(squares, len(squares)).mean(0)).mean() for _ in range(RESAMPLES)]
    errors, correlations = np.sqrt(squares.mean(0)), list(map(correlation, rated.T, found.T, strict=True))
    each = zip(traits, errors, correlations, strict=True)
    return {
        "essays": len(rated),
        "mcrmse": figure(errors.mean()),
        "mcrmse_interval": interval(np.array(resampled)),
        "correlation": figure(float(np.mean(correlations))),
        "by_trait": {trait: {"rmse": figure(error), "correlation": figure(r)} for trait, error, r in each},
    }


def evaluate_traits(analyser: Analyser, rows: list[Row]) -> dict[str, Any]:
    results = tqdm(analyser.analyse((row.text, row.context) for row in rows), "rating", len(rows), mininterval=5)
    scored = [(row, one) for one, row in zip(results, rows, strict=True) if isinstance(one, Analysis)]
    if not scored:
        raise NothingToMeasure("No essay is left to measure.")
    traits = [trait for trait in rows[0].scores if trait in UNITS]
    heads = [analyser.hats[row.context.family].rated(one.features) for row, one in scored]
    found = np.array([[unstandardised(trait, own[trait]) for trait in traits] for own in heads])
    rated = np.array([[row.scores[trait] for trait in traits] for row, _ in scored])
    flags = flag_figures([one.flags for _, one in scored])
    return trait_figures(traits, rated, found) | flags | {"declined": len(rows) - len(scored)}
