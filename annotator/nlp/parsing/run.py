"""What the stages of one training share: a deadline, a source of chance and a progress report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import torch

from annotator.nlp.progress import Progress, part_of

Item = TypeVar("Item")

_OVERRUN_SECONDS = 0.2  # a last step may take longer than those before it


@dataclass(frozen=True)
class Run:
    clock: Callable[[], float]
    deadline: float
    random: np.random.Generator
    progress: Progress

    @classmethod
    def start(
        cls, seconds: float, seed: int, clock: Callable[[], float], progress: Progress
    ) -> "Run":
        seed %= 2**63
        torch.manual_seed(seed)
        deadline = clock() + seconds - _OVERRUN_SECONDS
        return cls(clock, deadline, np.random.default_rng(seed), progress)

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.clock()

    def stage(self, start: float, end: float, *, time_share: float = 1) -> "Run":
        """The stretch of progress from `start` to `end`, with a share of the time that is left."""
        deadline = self.deadline - (1 - time_share) * max(self.seconds_left, 0)
        return replace(self, deadline=deadline, progress=part_of(self.progress, start, end))

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[index] for index in self.random.permutation(len(items)).tolist()]
