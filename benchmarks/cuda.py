"""The two encoders on CUDA beside int8 on the same machine's cores: their speed, and how closely they agree.

python -m benchmarks.cuda CORPUS.jsonl.gz
"""

import sys
import tempfile
import time
from itertools import batched
from pathlib import Path

import numpy as np

from ml.bundle import SHIPPED, Bundle
from ml.context import Context
from ml.encoders.onnx_runtime import OnnxRuntime
from ml.encoders.reading import Encoders, Runtime, best_runtime
from ml.labels import OUTSIDE
from ml.training.corpora import read_lines

ESSAYS, WARM_UP, TOGETHER = 480, 48, 16


def read(encoders: Encoders, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each essay's quality, and each word's likeliest element."""
    qualities, elements = [], []
    for batch in batched([(text, Context()) for text in texts], TOGETHER, strict=False):
        scored, tagged = (encoders.start(name, list(batch)) for name in ("scorer", "tagger"))
        qualities += [one.heads()["quality"] for one in scored]
        elements += [one.word_logits()[:, : OUTSIDE + 1].argmax(1) for one in tagged]
    return np.array(qualities), np.concatenate(elements)


def measure(runtime: Runtime, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    encoders = Encoders(Bundle(SHIPPED), runtime)
    read(encoders, texts[:WARM_UP])
    started = time.perf_counter()
    found = read(encoders, texts[WARM_UP:])
    print(f"{runtime.name}: {len(found[0]) / (time.perf_counter() - started):.1f} essays a second", flush=True)
    return found


def main(corpus: Path) -> None:
    texts = [line["text"] for line in read_lines(corpus)[: WARM_UP + ESSAYS]]
    print(f"Essays of {np.mean([len(text.split()) for text in texts]):.0f} words on average")
    with tempfile.TemporaryDirectory() as cache:
        best, int8 = (make(Bundle(SHIPPED), Path(cache)) for make in (best_runtime, OnnxRuntime))
        if best.name == int8.name:
            sys.exit("There is no CUDA device here.")
        (qualities, elements), (int8_qualities, int8_elements) = measure(best, texts), measure(int8, texts)
    gaps = np.abs(qualities - int8_qualities)
    print(f"Quality differs by {gaps.mean():.4f} deviations on average, and {gaps.max():.4f} at most")
    print(f"{np.mean(elements == int8_elements):.1%} of words get the same element")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
