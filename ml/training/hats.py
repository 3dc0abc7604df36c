"""Fits the hats and ratings on features of texts that the encoders were not trained on."""

from typing import Any

import numpy as np

from ml.evaluation.ablations import ablated
from ml.evaluation.corpus import mark_figures
from ml.hat.features import FEATURES, LANGUAGE, Feature
from ml.hat.fitting import fit_hat, with_traits
from ml.hat.model import Hat, Hats
from ml.hat.ratings import Rating
from ml.labels import LANGUAGE_HEADS, SUMMARY_HEADS, six_point_quality, standardised
from ml.standard.profile import Profile
from ml.training.corpora import Row

Featured = list[tuple[Row, dict[str, float]]]


def fit_ratings(heads: tuple[str, ...], features: list[Feature], texts: Featured) -> dict[str, Rating]:
    rows = [own for _, own in texts]
    labels = {head: np.array([standardised(head, row.scores[head]) for row, _ in texts]) for head in heads}
    return {head: Rating.fit(features, rows, labels[head]) for head in heads}


def fit(family: str, features: list[Feature], texts: Featured, seed: int) -> Hat:
    marks, prompts = np.array([six_point_quality(row.scores) for row, _ in texts]), [row.prompt for row, _ in texts]
    return fit_hat(family, features, [own for _, own in texts], marks, prompts, seed)


def by_family(essays: Featured, summaries: Featured) -> dict[str, Featured]:
    # No corpus holds stories, so their hat is the essays' one without the parts of an argument.
    return {"essay": essays, "narrative": essays, "summary": summaries}


def fit_hats(essays: Featured, summaries: Featured, language: Featured, seed: int) -> Hats:
    of_language = fit_ratings(LANGUAGE_HEADS, LANGUAGE, language)
    of_summaries = fit_ratings(SUMMARY_HEADS, FEATURES["summary"], summaries)
    return {
        family: with_traits(
            fit(family, FEATURES[family], texts, seed),
            of_language | (of_summaries if family == "summary" else {}),
            [own for _, own in texts],
        )
        for family, texts in by_family(essays, summaries).items()
    }


def fit_ablations(essays: Featured, summaries: Featured, seed: int) -> dict[str, Hats]:
    hats: dict[str, Hats] = {}
    for family, texts in by_family(essays, summaries).items():
        for name, features in ablated(FEATURES[family]).items():
            hats.setdefault(name, {})[family] = fit(family, features, texts, seed)
    return hats


def tuning_figures(essays: Featured, seed: int) -> dict[str, Any]:
    """Agreement on the tuning prompts, each scored by a hat that saw none of its essays."""
    rows, profiles = [], []
    for prompt in sorted({row.prompt for row, _ in essays if row.role == "tune"}):
        hat = fit("essay", FEATURES["essay"], [essay for essay in essays if essay[0].prompt != prompt], seed)
        for row, features in essays:
            if row.prompt == prompt:
                rows.append(row)
                profiles.append(Profile(row.text, *hat.explain(features), {}, hat.error, features, hat.family))
    return mark_figures(rows, profiles)
