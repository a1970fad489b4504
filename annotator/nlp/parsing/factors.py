"""Scores for labels that are made of parts, so that a rare or new label gains from the others."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional

from annotator.nlp.parsing.examples import IGNORED
from annotator.nlp.parsing.labels import attribute_of, base_of, parts_of
from annotator.nlp.parsing.vocabulary import Vocabulary

UNUSED = -1e4  # the logit of a label that is not in use
_LARGEST_LOGIT = 30


class Morphology(nn.Module):
    """Features one by one: each attribute has a softmax over its values and "absent".

    The logit of "absent" is fixed at 0, so a bundle's logit is the sum of those of its parts.
    """

    def __init__(self, width: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        numbers = vocabulary.label_numbers["parts"]
        self.scorer = nn.Linear(width, max(len(numbers), 1))
        bundles = torch.zeros(max(len(vocabulary.labels["feats"]), 1), max(len(numbers), 1))
        for row, feats in zip(bundles.numpy(), vocabulary.labels["feats"], strict=False):
            row[[numbers[part] for part in parts_of(feats) if part in numbers]] = 1
        self.bundles = nn.Buffer(bundles, persistent=False)  # [bundle, part]
        attributes = functional.one_hot(_group_numbers(map(attribute_of, numbers))).float()
        self.attributes = nn.Buffer(attributes, persistent=False)  # [part, attribute]

    def forward(self, states: Tensor, in_use: Tensor) -> Tensor:
        """[B, T, part] for states [B, T, width], where `in_use` is [B, part]."""
        scores = self.scorer(states).clamp(-_LARGEST_LOGIT, _LARGEST_LOGIT)
        return scores.masked_fill(~in_use[:, None], -_LARGEST_LOGIT)

    def bundle_scores(self, scores: Tensor) -> Tensor:
        return scores @ self.bundles.T

    def loss(self, scores: Tensor, targets: Tensor) -> Tensor:
        """The negative log-likelihood of the parts numbered in `targets`, [B, T, slot]."""
        right = functional.pad(scores, (1, 0)).gather(2, targets.clamp(min=0)).sum(-1)
        totals = (scores.exp() @ self.attributes).log1p().sum(-1)
        return ((totals - right) * (targets[..., 0] != IGNORED)).sum()


class Subtypes(nn.Module):
    """A relation's probability is that of its base, shared among the subtypes in use."""

    def __init__(self, width: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        numbers = _group_numbers(map(base_of, vocabulary.labels["deprel"]))
        self.base_numbers = nn.Buffer(numbers, persistent=False)  # [relation]
        self.bases = nn.Buffer(functional.one_hot(numbers).float(), persistent=False)
        self.scorer = nn.Linear(width, self.bases.shape[1])

    def forward(self, pairs: Tensor, subtypes: Tensor, in_use: Tensor) -> Tensor:
        """[B, T, K, relation], from features of arcs and each subtype's logit within its base."""
        in_use = in_use[:, None, None]
        subtypes = subtypes.clamp(-_LARGEST_LOGIT, _LARGEST_LOGIT)
        totals = ((subtypes.exp() * in_use) @ self.bases + 1e-20).log()
        scores = subtypes + (self.scorer(pairs) - totals) @ self.bases.T
        return scores.masked_fill(~in_use, UNUSED)


def _group_numbers(groups: Iterable[str]) -> Tensor:
    """Numbers the groups in the order in which they first come."""
    numbers: dict[str, int] = {}
    return torch.tensor([numbers.setdefault(group, len(numbers)) for group in groups] or [0])
