"""Adapters: low-rank changes to an encoder's upper layers (Hu et al., 2022), as they are stored.

A model carries its own, so that it goes on reading the vectors that it was trained on.
"""

from collections.abc import Mapping
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor

from annotator.nlp.errors import InputError


class Adapter(NamedTuple):
    """What is added to a linear layer: `up @ down` to its weight, and `shift` to its bias."""

    down: Tensor  # [rank, input]
    up: Tensor  # [output, rank]
    shift: Tensor  # [output]

    @property
    def is_consistent(self) -> bool:
        return self.down.ndim == 2 and self.up.shape == (*self.shift.shape, len(self.down))

    def applied(self, weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        down, up, shift = (part.to(weight) for part in self)
        if (len(up), down.shape[1]) != weight.shape:
            raise InputError("the model's adapters do not fit its encoder; train a new model")
        return torch.addmm(weight, up, down), bias + shift


def packed(adapters: Mapping[str, Adapter]) -> bytes:
    """The adapters, by the name of the linear layer that each one changes."""
    return safetensors.torch.save(
        {
            f"{name}/{part}": tensor.detach().to("cpu", torch.float16, copy=True)
            for name, adapter in adapters.items()
            for part, tensor in adapter._asdict().items()
        }
    )


def unpacked(stored: bytes) -> dict[str, Adapter]:
    tensors = safetensors.torch.load(stored) if stored else {}
    names = {key.partition("/")[0] for key in tensors}
    return {
        name: Adapter(*(tensors[f"{name}/{part}"] for part in Adapter._fields)) for name in names
    }
