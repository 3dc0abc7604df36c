"""Puts whole essays through the two networks, on the best runtime that this machine has."""

import ctypes.util
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from ml.bundle import Bundle
from ml.context import Context
from ml.encoders.inputs import BATCHES, Specials, Window, windows
from ml.encoders.onnx_runtime import OnnxRuntime
from ml.encoders.tokens import Tokens, tokenize
from ml.labels import ENDS, SCORER_HEADS

Text = tuple[str, Context]
REMEMBERED = 32  # essays


class Runtime(Protocol):
    name: str
    batch_size: int  # essays worth starting together

    def start(self, name: str, parts: list[Window], specials: Specials) -> list[Future[np.ndarray]]: ...


def best_runtime(bundle: Bundle, cache: Path) -> Runtime:
    # Importing torch takes seconds, so it is asked about CUDA only where NVIDIA's driver is installed.
    if ctypes.util.find_library("cuda") or ctypes.util.find_library("nvcuda"):
        import torch

        if torch.cuda.is_available():
            from ml.encoders.torch_runtime import TorchRuntime

            return TorchRuntime(bundle, "cuda")
    return OnnxRuntime(bundle, cache)


@dataclass(frozen=True)
class Started:
    """One essay on its way through one network."""

    tokens: Tokens
    parts: list[Window]
    outputs: list[Future[np.ndarray]]

    def heads(self) -> dict[str, float]:
        means = np.mean([output.result() for output in self.outputs], axis=0)
        return dict(zip(SCORER_HEADS, means.tolist(), strict=True))

    def word_logits(self) -> np.ndarray:
        each = zip(self.outputs, self.parts, strict=True)
        logits = np.concatenate([output.result()[: len(part.ids)] for output, part in each])
        words: np.ndarray = logits[self.tokens.first]
        words[:, ENDS] = logits[self.tokens.last, ENDS]
        return words


class Encoders:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self.runtime = runtime
        self.about = {name: bundle.read(f"{name}.json") for name in BATCHES}
        # Two networks that share a tokenizer read each essay through it once.
        self.tokenizers: dict[str, Callable[[str, Context], Tokens]] = {
            file: lru_cache(REMEMBERED)(partial(tokenize, Tokenizer.from_file(str(bundle.folder / file))))
            for file in {about["tokenizer"] for about in self.about.values()}
        }

    def start(self, name: str, texts: list[Text]) -> list[Started]:
        """Returns at once on a CPU, so that the caller can parse while the network runs."""
        about = self.about[name]
        essays = [self.tokenizers[about["tokenizer"]](*one) for one in texts]
        parts = [windows(tokens, about["window"]) for tokens in essays]
        flat = [part for essay in parts for part in essay]
        outputs = iter(self.runtime.start(name, flat, Specials(**about["specials"])))
        return [Started(tokens, own, [next(outputs) for _ in own]) for tokens, own in zip(essays, parts, strict=True)]
