"""Temperatures that make the network's probabilities match how often it is right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from annotator.nlp.parsing.examples import (
    IGNORED,
    TARGET_COLUMNS,
    Batch,
    Example,
    by_length,
    collate,
)
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.network import Network

CALIBRATION_WORDS = 2000  # enough to fit a temperature, and as many as a calibration remembers
_TRIED = tuple(0.7 * 1.2**step for step in range(11))
_USUAL_TEMPERATURE = 1.4
_USUAL_WEIGHT = 30  # in words


@dataclass(frozen=True)
class Calibration:
    temperatures: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys(TARGET_COLUMNS, _USUAL_TEMPERATURE)
    )
    words: int = _USUAL_WEIGHT

    def refined(
        self, network: Network, unseen: Sequence[Example], *, several_roots: bool
    ) -> "Calibration":
        """Weigh in the temperatures that suit sentences which the network has not learned."""
        excess = {column: torch.zeros(len(_TRIED)) for column in TARGET_COLUMNS}
        counts = dict.fromkeys(TARGET_COLUMNS, 0)
        for group in by_length([len(example) for example in unseen], 1000):
            batch = collate([unseen[index] for index in group], network.device)
            for column, chances in _chances(network, batch, several_roots):
                targets = batch.targets[column]
                annotated = targets != IGNORED
                confidence, predicted = chances[:, annotated].max(-1)
                excess[column] += (
                    (confidence - (predicted == targets[annotated]).float()).sum(1).cpu()
                )
                counts[column] += int(annotated.sum())
        temperatures = {
            column: (old * self.words + _balanced(excess[column]) * counts[column])
            / (self.words + counts[column])
            for column, old in self.temperatures.items()
        }
        return Calibration(temperatures, min(self.words + counts["head"], CALIBRATION_WORDS))


@torch.no_grad()
def _chances(network: Network, batch: Batch, several_roots: bool) -> Iterator[tuple[str, Tensor]]:
    """Each column's probabilities as [temperature, sentence, position, choice]."""
    reading = network(batch)
    for column, scores in network.label_scores(reading, batch).items():
        yield column, torch.stack([(scores / tried).softmax(-1) for tried in _TRIED])
    arcs = [
        arc_marginals(reading.arcs / tried, batch.lengths, several_roots=several_roots)
        for tried in _TRIED
    ]
    yield "head", torch.stack(arcs)


def _balanced(excess: Tensor) -> float:
    """The temperature at which confidence, which falls as it rises, comes down to accuracy."""
    if excess[0] <= 0 or excess[-1] >= 0:
        return 1 if excess[0] <= 0 else _TRIED[-1]
    after = int((excess > 0).sum())
    share = float(excess[after - 1] / (excess[after - 1] - excess[after]))
    return _TRIED[after - 1] + share * (_TRIED[after] - _TRIED[after - 1])
