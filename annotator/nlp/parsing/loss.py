"""What training minimises: the negative log-likelihood of a batch's annotation."""

import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.examples import IGNORED, Batch
from annotator.nlp.parsing.marginals import arc_marginals, pinned
from annotator.nlp.parsing.network import Network, Reading

_PARTS_WEIGHT = 0.5


def loss(network: Network, reading: Reading, batch: Batch, *, several_roots: bool) -> Tensor:
    total = (reading.arcs * _arc_gradient(reading, batch, several_roots)).sum()
    for column, scores in network.label_scores(reading, batch).items():
        targets = batch.targets.columns[column].flatten()
        total = total + functional.cross_entropy(
            scores.flatten(0, 1), targets, ignore_index=IGNORED, reduction="sum"
        )
    if network.morphology and reading.parts is not None:
        total = total + _PARTS_WEIGHT * network.morphology.loss(reading.parts, batch.targets.parts)
    return total


@torch.no_grad()
def _arc_gradient(reading: Reading, batch: Batch, several_roots: bool) -> Tensor:
    """Each arc's probability over all trees, less that over the trees that fit the annotation."""
    scores, heads = reading.arcs, batch.targets.columns["head"]
    known = (heads != IGNORED).sum(1)
    if batch.given:
        scores = pinned(scores, batch.given.columns["head"])
        known += (batch.given.columns["head"] != IGNORED).sum(1)
    expected = arc_marginals(scores, batch.lengths, several_roots=several_roots)
    wanted = (heads[..., None] == torch.arange(heads.shape[1], device=heads.device)).float()
    gradient = (expected - wanted) * (heads != IGNORED)[..., None]
    if (partial := known < batch.lengths - 1).any():
        fitting = pinned(scores[partial], heads[partial])
        lengths = batch.lengths[partial]
        gradient[partial] = expected[partial] - arc_marginals(
            fitting, lengths, several_roots=several_roots
        )
    return gradient
