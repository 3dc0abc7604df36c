"""Puts the same essays through Rubricate and through the stock pipeline, one after the other."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ml.analyser import Analyser
from ml.analysis import Analysis
from ml.encoders.inputs import BATCHES
from ml.encoders.reading import Text

BATCH_SIZES = (1, 2, 4, 8, 16)


def timed[Result](work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def analyses(analyser: Analyser, texts: list[Text]) -> list[Analysis]:
    return [one for one in analyser.analyse(texts) if isinstance(one, Analysis)]


def run(analyser: Analyser, texts: list[Text]) -> tuple[float, list[Analysis]]:
    """Loading is not timed. The essay that warms up is turned around, so that no cache has a timed one."""
    text, context = texts[0]
    analyses(analyser, [(" ".join(reversed(text.split())), context)])
    return timed(partial(analyses, analyser, texts))


def race(product: Analyser, cache: Path, spacy_model: str, texts: list[Text]) -> dict[str, Any]:
    """No text may be one that the models decline. Rubricate goes first, so a shared cache helps the other."""
    seconds, results = run(product, texts)
    from ml.speed.stock import StockRuntime, stock_analyser  # imports torch, whose threads would disturb that run

    runtime = StockRuntime(product.bundle)
    stock = stock_analyser(product.bundle, cache, spacy_model, runtime)

    def trial(name: str, size: int) -> float:
        runtime.windows_a_call[name] = size
        return timed(partial(stock.encoders.start, name, texts[: runtime.batch_size]))[0]

    for name in BATCHES:
        stock.encoders.start(name, texts[:1])
        runtime.windows_a_call[name] = min(BATCH_SIZES, key=partial(trial, name))
    stock_seconds, stock_results = run(stock, texts)
    gaps = [abs(ours.quality - theirs.quality) for ours, theirs in zip(results, stock_results, strict=True)]

    def figures(name: str, seconds: float) -> dict[str, Any]:
        return {"runtime": name, "seconds": round(seconds, 3), "essays_per_second": round(len(texts) / seconds, 2)}

    return {
        "speedup": round(stock_seconds / seconds, 2),
        "essays": len(texts),
        "mean_words": round(float(np.mean([len(text.split()) for text, _ in texts]))),
        "cores": os.cpu_count(),
        "rubricate": figures(product.encoders.runtime.name, seconds),
        "stock": figures(runtime.name, stock_seconds) | {"batch_sizes": runtime.windows_a_call},
        "mean_quality_gap": round(float(np.mean(gaps)), 4),
    }
