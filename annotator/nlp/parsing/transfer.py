"""Carries a network's weights over to another vocabulary, matching rows by their labels."""

import torch
from torch import Tensor

from annotator.nlp.parsing.network import Network
from annotator.nlp.parsing.vocabulary import Vocabulary

# The weights that have a row for each feature or label, and for which kind.
_ROWS = {
    "embeddings": "features",
    "taggers.upos": "upos",
    "taggers.xpos": "xpos",
    "taggers.feats": "feats",
    "upos_feedback": "upos",
    "relations": "deprel",
    "morphology.scorer": "parts",
    "subtypes.scorer": "bases",
    "listener.upos": "upos",
    "listener.xpos": "xpos",
    "listener.parts": "parts",
    "listener.relations": "bases",
}


class Transfer:
    def __init__(self, source: Vocabulary, target: Vocabulary) -> None:
        self.target = target
        old, new = _numbers(source), _numbers(target)
        self.rows = {kind: _shared_rows(old[kind], new[kind]) for kind in new}

    def copy(self, network: Network) -> Network:
        """It predicts as `network` does. The rows of new features and labels are zero."""
        copy = Network(network.shape, self.target).to(network.device)
        for weight in copy.state_dict().values():
            weight.zero_()
        self.blend(network, copy, 1)
        return copy

    def blend(self, source: Network, target: Network, share: float) -> None:
        """Move `target` a share of the way to `source`, except for its new features and labels."""
        weights = source.state_dict()
        for name, weight in target.state_dict().items():
            kind = _ROWS.get(name.removesuffix(".weight").removesuffix(".bias"))
            if kind is None:
                weight.lerp_(weights[name], share)
            else:
                old, new = self.rows[kind]
                weight[new] = weight[new].lerp(weights[name][old], share)


def _numbers(vocabulary: Vocabulary) -> dict[str, dict[str, int]]:
    return vocabulary.label_numbers | {"features": vocabulary.feature_numbers}


def _shared_rows(old: dict[str, int], new: dict[str, int]) -> tuple[Tensor, Tensor]:
    shared = [name for name in new if name in old]
    return (
        torch.tensor([old[name] for name in shared], dtype=torch.long),
        torch.tensor([new[name] for name in shared], dtype=torch.long),
    )
