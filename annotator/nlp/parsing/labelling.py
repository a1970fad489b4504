"""Turns a column's scores into calibrated choices among the labels that fit."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.proposal import Choices

DECIMALS = 4
_CHOICES = 3
_UNSEEN_PENALTY = 1e4


class Labelling:
    def __init__(self, model: Model, column: str) -> None:
        self.numbers = model.vocabulary.label_numbers[column]
        self.names = list(self.numbers)
        self.temperature = model.calibration.temperatures[column]
        self._seen_with = cache(lambda context: model.vocabulary.seen_with(column, context))

    def probabilities(self, scores: Tensor, contexts: Sequence[str]) -> Tensor:
        """[row, label], shared among the labels that training showed in each row's context."""
        numbers = {context: number for number, context in enumerate(set(contexts))}
        masks = np.array([self._seen_with(context) for context in numbers])
        seen = torch.from_numpy(masks[[numbers[context] for context in contexts]])
        scaled = scores[:, : len(self.names)].cpu() / self.temperature
        return (scaled - _UNSEEN_PENALTY * ~seen).softmax(-1)

    def choices(self, probabilities: Tensor) -> list[Choices]:
        chances, numbers = probabilities.topk(min(_CHOICES, len(self.names)))
        names = self.names
        return [
            tuple([(names[number], chance) for number, chance in zip(*row, strict=True) if chance])
            for row in zip(numbers.tolist(), rounded(chances), strict=True)
        ]


def rounded(chances: Tensor) -> list:
    return chances.double().round(decimals=DECIMALS).tolist()
