"""Lists every stretch between likely boundaries, with the evidence for calling it each likely element."""

from dataclasses import dataclass

import numpy as np

from ml.labels import BEGINS, ELEMENTS, ENDS, OUTSIDE

LIKELY_BOUNDARY, LIKELY_LABEL = 0.06, 0.1
MOST_ENDS = 16  # tried for each start, which keeps the work linear in the essay's length
NEARBY_WORDS = 8


@dataclass(frozen=True)
class Candidates:
    first: np.ndarray  # the first word
    stop: np.ndarray  # the word after the last
    label: np.ndarray  # an index into ELEMENTS
    features: np.ndarray


def sigmoid(logits: np.ndarray) -> np.ndarray:
    result: np.ndarray = 0.5 + 0.5 * np.tanh(logits / 2)
    return result


def running(values: np.ndarray) -> np.ndarray:
    return np.concatenate([np.zeros((1, *values.shape[1:])), values.cumsum(0)])


def list_candidates(text: str, words: np.ndarray, logits: np.ndarray) -> Candidates:
    count, logits = len(words), logits.astype(np.float64)
    chances = np.exp(logits[:, : OUTSIDE + 1] - logits[:, : OUTSIDE + 1].max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)

    # These four describe the gap before each word, and the one after the last.
    begins, ends = np.append(sigmoid(logits[:, BEGINS]), 1), np.append(1, sigmoid(logits[:, ENDS]))
    line = np.array([1, *("\n" in text[a:b] for a, b in zip(words[:-1, 1], words[1:, 0], strict=True)), 1])
    full_stop = np.array([1, *(text[a:b].rstrip("\"')\u201d\u2019").endswith((".", "!", "?")) for a, b in words)])

    starts = np.flatnonzero(((begins > LIKELY_BOUNDARY) | (line > 0))[:-1])
    stops = np.flatnonzero((ends > LIKELY_BOUNDARY) | (line > 0))
    choice = np.searchsorted(stops, starts, side="right")[:, None] + np.arange(MOST_ENDS)
    first, stop = (
        np.broadcast_to(starts[:, None], choice.shape)[choice < len(stops)],
        stops[choice[choice < len(stops)]],
    )

    mass = running(chances)
    means = (mass[stop] - mass[first]) / (stop - first)[:, None]
    stretch, label = np.nonzero(means[:, : len(ELEMENTS)] > LIKELY_LABEL)
    first, stop, means = first[stretch], stop[stretch], means[stretch]
    length, own = stop - first, means[np.arange(len(label)), label]

    def inside(gaps: np.ndarray) -> np.ndarray:
        totals = running(gaps)
        within: np.ndarray = totals[stop] - totals[first + 1]
        return within

    def mean_between(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        low, high = low.clip(0, count), high.clip(0, count)
        mean: np.ndarray = (mass[high, label] - mass[low, label]) / np.maximum(high - low, 1)
        return mean

    squares, cut = running(chances**2), -np.log1p(-np.maximum(begins, ends).clip(max=0.999))
    features = [
        label,
        length,
        first / count,
        stop / count,
        count - stop,
        own,
        (squares[stop, label] - squares[first, label]) / length - own**2,
        own * length / mass[count, label],
        mass[count, label],
        mass[first, label],
        own * begins[first] * ends[stop] * np.exp(-inside(cut) / 2),
        *means.T,
        *(gaps[at] for gaps in (begins, ends, line, full_stop) for at in (first, stop)),
        *(inside(gaps) for gaps in (begins, ends, cut, line, full_stop)),
        mean_between(first - NEARBY_WORDS, first),
        mean_between(first, np.minimum(first + NEARBY_WORDS, stop)),
        mean_between(np.maximum(stop - NEARBY_WORDS, first), stop),
        mean_between(stop, stop + NEARBY_WORDS),
    ]
    return Candidates(first, stop, label, np.stack(features, axis=1).astype(np.float32))
