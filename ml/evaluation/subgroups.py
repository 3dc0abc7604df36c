"""Whether suggestions are harder or softer on one group of students than on all of them."""

from collections import Counter
from typing import Any

import numpy as np

from ml.evaluation.metrics import RESAMPLES, figure, interval

SMALLEST_GROUP = 30
ACCEPTED_GAP = 0.1
BLANK = "(blank)"


def compared(members: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """The members whose stratum has someone from outside the group. The rest could only be compared with themselves."""
    return members & (np.bincount(strata, ~members) > 0)[strata]


def gap(errors: np.ndarray, members: np.ndarray, strata: np.ndarray) -> float:
    """The members' mean error, each less the mean of everyone in its stratum."""
    usual = np.bincount(strata, errors) / np.maximum(np.bincount(strata), 1)
    own = compared(members, strata)
    return float((errors[own] - usual[strata[own]]).mean()) if own.any() else np.nan


def gap_figures(errors: np.ndarray, members: np.ndarray, strata: np.ndarray) -> dict[str, Any] | None:
    count = int(compared(members, strata).sum())
    others = int(compared(~members, strata).sum())
    if min(count, others) < SMALLEST_GROUP:
        return None
    random = np.random.default_rng(0)
    draws = (random.integers(len(errors), size=len(errors)) for _ in range(RESAMPLES))
    gaps = np.array([gap(errors[draw], members[draw], strata[draw]) for draw in draws])
    low, high = np.nanpercentile(gaps, [2.5, 97.5])
    return {
        "essays": count,
        "gap": figure(gap(errors, members, strata)),
        "interval": interval(gaps),
        "beyond_limit": bool(low > ACCEPTED_GAP or high < -ACCEPTED_GAP),
    }


def group_figures(labels: list[str], prompts: np.ndarray, marks: np.ndarray, errors: np.ndarray) -> dict[str, Any]:
    """`prompts` are numbered from 0, and `errors` are standardised within each, so that scales can be mixed."""
    named = np.array([label or BLANK for label in labels])
    same_mark = np.unique(np.column_stack([prompts, marks]), axis=0, return_inverse=True)[1].ravel()
    figures: dict[str, Any] = {}
    for name, count in sorted(Counter(named.tolist()).items()):
        figures[name] = {"essays": count, "too_small": count < SMALLEST_GROUP}
        if count >= SMALLEST_GROUP:
            members = named == name
            figures[name] |= {
                "smd": figure(errors[members].mean()),
                "less_overall": gap_figures(errors, members, prompts),
                "at_same_mark": gap_figures(errors, members, same_mark),
            }
    return figures
