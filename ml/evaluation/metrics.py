"""Agreement between the models and people, for marks and for spans."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ml.analysis import Flag
from ml.scale import TOLERANCE

RESAMPLES = 1000
WordSpan = tuple[int, int, str]  # first word, the word after the last, label


def weighted_qwk(marks: np.ndarray, suggested: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Quadratic weighted kappa for each row of `weights`, in the closed form that holds for evenly spaced marks."""
    # Measured from one of the marks, so that complete agreement on it gives exact zeros.
    marks, suggested = marks - marks[0], suggested - marks[0]
    terms = np.column_stack([marks, suggested, marks**2 + suggested**2, (marks - suggested) ** 2])
    mark, suggestion, squares, missed = (weights @ terms).T / np.maximum(weights.sum(1), 1)
    by_chance = squares - 2 * mark * suggestion
    return 1 - np.divide(missed, by_chance, out=np.zeros(len(weights)), where=missed > 0)


def qwk(marks: np.ndarray, suggested: np.ndarray) -> float:
    return float(weighted_qwk(marks, suggested, np.ones((1, len(marks))))[0])


def recentred(kappas: np.ndarray, estimate: float) -> np.ndarray:
    """Resampled kappas run low in a small class. Over many classes that bias stays while the interval narrows."""
    return np.minimum(kappas - kappas.mean() + estimate, 1)


def agreement(marks: np.ndarray, suggested: np.ndarray, within: float = 0) -> float:
    return float(np.mean(np.abs(marks - suggested) <= within + TOLERANCE))


def correlation(marks: np.ndarray, suggested: np.ndarray) -> float:
    """Pearson's. NaN where either side never varies."""
    return float(np.corrcoef(marks, suggested)[0, 1]) if np.ptp(marks) and np.ptp(suggested) else np.nan


def standardised_errors(marks: np.ndarray, suggested: np.ndarray) -> np.ndarray:
    """In standard deviations of the human marks. NaN where those never vary."""
    return (suggested - marks) / (marks.std(ddof=1) if np.ptp(marks) else np.nan)


def smd(marks: np.ndarray, suggested: np.ndarray) -> float:
    """Standardised mean difference. Above zero, the suggestions are the more generous."""
    return float(standardised_errors(marks, suggested).mean())


def figure(value: float) -> float | None:
    """As reported. JSON has no NaN."""
    return None if np.isnan(value) else round(float(value), 3) + 0.0  # adding zero drops the sign of -0.0


def interval(resampled: np.ndarray) -> list[float | None]:
    """The middle 95%."""
    return [figure(end) for end in np.nanpercentile(resampled, [2.5, 97.5])]


def qwk_by_prompt(prompts: Sequence[str], marks: np.ndarray, suggested: np.ndarray) -> dict[str, float]:
    names = np.array(prompts)
    return {prompt: qwk(marks[names == prompt], suggested[names == prompt]) for prompt in sorted(set(prompts))}


def flag_figures(flags: Sequence[Sequence[Flag]]) -> dict[str, object]:
    """From each essay's flags: the share of essays with any, and how many have each."""
    counts = Counter(flag.name for own in flags for flag in own)
    return {"flagged": figure(sum(map(bool, flags)) / len(flags)), "flags": dict(counts.most_common())}


def spans_match(found: WordSpan, true: WordSpan) -> bool:
    """The same label, and an overlap of at least half the words of each."""
    shared = min(found[1], true[1]) - max(found[0], true[0])
    return found[2] == true[2] and 2 * shared >= max(found[1] - found[0], true[1] - true[0])


def span_f1(essays: Iterable[tuple[list[WordSpan], list[WordSpan]]]) -> dict[str, float]:
    """F1 for each label, from each essay's found and true spans. No span counts twice."""
    hits: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for found, true in essays:
        total.update(span[2] for span in found + true)
        unmatched = list(true)
        for span in found:
            if match := next((other for other in unmatched if spans_match(span, other)), None):
                unmatched.remove(match)
                hits[span[2]] += 1
    return {label: 2 * hits[label] / count for label, count in sorted(total.items())}


def mean_of(figures: dict[str, float]) -> float:
    return float(np.mean(list(figures.values())))
