"""Temperatures that make the network's probabilities match how often it is right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.examples import (
    IGNORED,
    TARGET_COLUMNS,
    Batch,
    Example,
    by_length,
    collate,
)
from annotator.nlp.parsing.labels import LABEL_COLUMNS, TAG_COLUMNS
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.network import Network
from annotator.nlp.parsing.tag_table import TagTable

WHOLE_TAGS = "tags"  # UPOS, XPOS and features as one choice
CALIBRATED = (*TARGET_COLUMNS, WHOLE_TAGS)
CALIBRATION_WORDS = 2000  # enough to fit a temperature, and as many as a calibration remembers
_TRIED = tuple(0.7 * 1.2**step for step in range(11))
_ROWS = 50  # of the table of tags, which hold nearly all of a word's probability
_USUAL_TEMPERATURE = 1.4
_SOFTER = 1.2
_USUAL_WEIGHT = 30  # in words


@dataclass(frozen=True)
class Calibration:
    temperatures: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys(CALIBRATED, _USUAL_TEMPERATURE)
    )
    words: int = _USUAL_WEIGHT

    def softened(self) -> "Calibration":
        """For the starter on a language that is new to it, or after a few sentences of training."""
        temperatures = {name: _SOFTER * old for name, old in self.temperatures.items()}
        return replace(self, temperatures=temperatures)

    def refined(
        self, network: Network, table: TagTable, unseen: Sequence[Example], *, several_roots: bool
    ) -> "Calibration":
        """Weigh in the temperatures that suit sentences which the network has not learned."""
        excess = {name: torch.zeros(len(_TRIED)) for name in CALIBRATED}
        counts = dict.fromkeys(CALIBRATED, 0)
        for group in by_length([len(example) for example in unseen], 1000):
            batch = collate([unseen[index] for index in group], network.device)
            for name, chances, right in _choices(network, table, batch, several_roots):
                confidence, chosen = chances.max(-1)
                excess[name] += (confidence - right.gather(1, chosen.T).T.float()).sum(1).cpu()
                counts[name] += len(right)
        temperatures = {
            name: (old * self.words + _balanced(excess[name]) * counts[name])
            / (self.words + counts[name])
            for name, old in self.temperatures.items()
        }
        return Calibration(temperatures, min(self.words + counts["head"], CALIBRATION_WORDS))


@torch.no_grad()
def _choices(
    network: Network, table: TagTable, batch: Batch, several_roots: bool
) -> Iterator[tuple[str, Tensor, Tensor]]:
    """Probabilities [temperature, annotated word, choice], and which are right [word, choice]."""
    reading, targets = network(batch), batch.targets.columns
    scores = network.label_scores(reading, batch)
    for column in LABEL_COLUMNS if network.shape.plain else ["deprel"]:
        annotated = targets[column] != IGNORED
        right = functional.one_hot(targets[column][annotated], scores[column].shape[-1])
        yield column, _tempered(scores[column][annotated]), right

    annotated = targets["head"] != IGNORED
    arcs = [
        arc_marginals(reading.arcs / tried, batch.lengths, several_roots=several_roots)[annotated]
        for tried in _TRIED
    ]
    yield (
        "head",
        torch.stack(arcs),
        functional.one_hot(targets["head"][annotated], arcs[0].shape[1]),
    )

    tagged = targets["upos"] != IGNORED
    rows = table.scores({column: scores[column][tagged].cpu() for column in TAG_COLUMNS})
    conflicts = [table.conflicts(column, targets[column][tagged].cpu()) for column in TAG_COLUMNS]
    rows, numbers = rows.topk(min(_ROWS, rows.shape[1]))
    yield WHOLE_TAGS, _tempered(rows), ~torch.stack(conflicts).any(0).gather(1, numbers)


def _tempered(scores: Tensor) -> Tensor:
    return torch.stack([(scores / tried).softmax(-1) for tried in _TRIED])


def _balanced(excess: Tensor) -> float:
    """The temperature at which confidence, which falls as it rises, comes down to accuracy."""
    if excess[0] <= 0 or excess[-1] >= 0:
        return 1 if excess[0] <= 0 else _TRIED[-1]
    after = int((excess > 0).sum())
    share = float(excess[after - 1] / (excess[after - 1] - excess[after]))
    return _TRIED[after - 1] + share * (_TRIED[after] - _TRIED[after - 1])
