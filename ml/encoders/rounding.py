"""Stores a matrix as int8, with one scale for each row."""

import torch
from torch import Tensor


def to_int8(matrix: Tensor) -> tuple[Tensor, Tensor]:
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
    return (matrix / scales).round().to(torch.int8), scales


def from_int8(values: Tensor, scales: Tensor) -> Tensor:
    return values.float() * scales
