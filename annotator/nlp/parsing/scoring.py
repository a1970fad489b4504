"""The network's scores for a batch of sentences that may be partly annotated.

A blank is scored by the network that has heard the given cells. A given cell is scored by the
network that has heard nothing, so that its confidence is the parser's own opinion.
"""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from annotator.nlp.parsing.examples import IGNORED, Example, collate
from annotator.nlp.parsing.marginals import arc_marginals, pinned
from annotator.nlp.parsing.model import Model
from annotator.nlp.treebank.tree import Tree


class Scores:
    def __init__(
        self,
        model: Model,
        sentences: Sequence[Tree],
        examples: Sequence[Example],
        *,
        keep: bool,
        several_roots: bool,
    ) -> None:
        self.model, self.sentences = model, sentences
        self.keep, self.several_roots = keep, several_roots
        self.words = [word for sentence in sentences for word in sentence.words]
        batch = collate(examples, model.network.device)
        self.lengths, self.given = batch.lengths, batch.given
        self.heard = model.network(batch)
        self.unaided = model.network(replace(batch, given=None)) if self.given else self.heard
        positions = torch.arange(self.heard.arcs.shape[1], device=self.lengths.device)
        self.is_word = (positions > 0) & (positions < self.lengths[:, None])  # [sentence, position]

    def tags(self, settled: Sequence[bool] | None) -> tuple[dict[str, Tensor], Tensor | None]:
        """Logits [word, label] for each column, and [word, part]."""

        def chosen(unaided: Tensor, heard: Tensor) -> Tensor:
            scores = heard[self.is_word].cpu()
            if settled is None:
                return scores
            return torch.where(torch.tensor(settled)[:, None], unaided[self.is_word].cpu(), scores)

        unaided, heard = self.unaided, self.heard
        logits = {name: chosen(unaided.tags[name], scores) for name, scores in heard.tags.items()}
        if unaided.parts is None or heard.parts is None:
            return logits, None
        return logits, chosen(unaided.parts, heard.parts)

    def marginals(self) -> Tensor:
        """[sentence, dependent, head]: each arc's probability."""
        unaided = self._marginals(self.unaided.arcs)
        if not self.given:
            return unaided
        heads = self.given.columns["head"]
        heard = self._marginals(pinned(self.heard.arcs, heads))
        return torch.where((heads != IGNORED)[..., None], unaided, heard)

    def relations(self, heads: Tensor) -> Tensor:
        """Logits [word, rank, label] for candidate heads [sentence, position, rank]."""
        network = self.model.network
        scores = network.relation_scores(self.heard, heads)
        if self.given:
            settled = (self.given.columns["deprel"] != IGNORED)[..., None, None]
            scores = torch.where(settled, network.relation_scores(self.unaided, heads), scores)
        return scores[self.is_word]

    def _marginals(self, arcs: Tensor) -> Tensor:
        scaled = arcs / self.model.calibration.temperatures["head"]
        return arc_marginals(scaled, self.lengths, several_roots=self.several_roots)
