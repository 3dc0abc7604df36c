"""Fits the three hats on features of texts that the encoders were not trained on."""

from typing import Any

import numpy as np

from ml.evaluation.corpus import mark_figures
from ml.hat.fitting import fit_hat
from ml.hat.model import Hat, Hats
from ml.standard.profile import Profile
from ml.training.corpora import Row

# CommonLit's scores are standardised and have no overall mark. Their mean is set at this point of the six.
USUAL_SUMMARY = 3.3

Featured = list[tuple[Row, dict[str, float]]]


def quality(row: Row) -> float:
    if "overall" in row.scores:
        return row.scores["overall"]
    return min(USUAL_SUMMARY + (row.scores["content"] + row.scores["wording"]) / 2, 6)


def fit_hats(essays: Featured, summaries: Featured, seed: int) -> tuple[Hats, dict[str, Any]]:
    """Also returns agreement on the tuning prompts, each scored by a hat that saw none of its essays."""

    def fit(family: str, texts: Featured) -> Hat:
        marks, prompts = np.array([quality(row) for row, _ in texts]), [row.prompt for row, _ in texts]
        return fit_hat(family, [features for _, features in texts], marks, prompts, seed)

    rows, profiles = [], []
    for prompt in sorted({row.prompt for row, _ in essays if row.role == "tune"}):
        hat = fit("essay", [essay for essay in essays if essay[0].prompt != prompt])
        for row, features in essays:
            if row.prompt == prompt:
                rows.append(row)
                profiles.append(Profile(row.text, *hat.explain(features), {}, hat.error, features, hat.family))
    # No corpus holds stories, so their hat is the essays' one without the parts of an argument.
    hats = {"essay": fit("essay", essays), "narrative": fit("narrative", essays), "summary": fit("summary", summaries)}
    return hats, mark_figures(rows, profiles)
