"""Runs the networks on a GPU, batched and in half precision."""

from concurrent.futures import Future

import numpy as np
import torch

from ml.bundle import Bundle
from ml.encoders.inputs import BATCHES, Specials, Window
from ml.encoders.weights import load_network

BATCH_TOKENS = 16384


class TorchRuntime:
    batch_size, is_half = 16, True

    def __init__(self, bundle: Bundle, device: str) -> None:
        self.name, self.device = f"PyTorch on {device}, half precision", device
        self.networks = {name: load_network(bundle, name).to(device) for name in BATCHES}

    def call_size(self, name: str, longest: Window) -> int:
        return max(1, BATCH_TOKENS // len(longest.ids))

    def start(self, name: str, parts: list[Window], specials: Specials) -> list[Future[np.ndarray]]:
        results: list[Future[np.ndarray]] = [Future() for _ in parts]
        waiting = sorted(range(len(parts)), key=lambda i: -len(parts[i].ids))
        while waiting:
            count = self.call_size(name, parts[waiting[0]])
            taken, waiting = waiting[:count], waiting[count:]
            batch = BATCHES[name]([parts[i] for i in taken], specials)
            with torch.inference_mode(), torch.autocast(self.device, torch.float16, enabled=self.is_half):
                outputs = self.networks[name](**{k: torch.from_numpy(v).to(self.device) for k, v in batch.items()})
            for i, output in zip(taken, outputs.cpu().numpy(), strict=True):
                results[i].set_result(output)
        return results
