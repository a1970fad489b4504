"""How far a head is from its dependent, in a few classes."""

import torch
from torch import Tensor

_STEPS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 31)
DISTANCES = 2 * len(_STEPS) + 2  # to either side, to itself, and to the root


def distance_classes(dependents: Tensor, heads: Tensor) -> Tensor:
    steps = torch.tensor(_STEPS, device=heads.device)
    offsets = heads - dependents
    signed = offsets.sign() * torch.bucketize(offsets.abs(), steps, right=True)
    return torch.where(heads == 0, DISTANCES - 1, signed + len(steps))
