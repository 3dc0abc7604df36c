"""Agreement between the models and people, for marks and for spans."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

WordSpan = tuple[int, int, str]  # first word, the word after the last, label


def qwk(marks: np.ndarray, suggested: np.ndarray) -> float:
    """Quadratic weighted kappa, in the closed form that holds for evenly spaced marks."""
    by_chance = marks.var() + suggested.var() + (marks.mean() - suggested.mean()) ** 2
    return float(1 - ((marks - suggested) ** 2).mean() / by_chance) if by_chance else 1.0


def qwk_by_prompt(prompts: Sequence[str], marks: np.ndarray, suggested: np.ndarray) -> dict[str, float]:
    names = np.array(prompts)
    return {prompt: qwk(marks[names == prompt], suggested[names == prompt]) for prompt in sorted(set(prompts))}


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
