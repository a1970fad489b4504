"""The ways to train for a target domain, by name. This module needs no torch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from annotator.nlp.treebank.tree import Tree

REGIMES = {
    "source": "Source only",
    "target": "Target only",
    "combined": "Combined",
    "weighted": "Weighted",
    "finetuned": "Fine-tuned",
    "selftrained": "Self-trained",
    "selected": "Similarity-selected",
}
DESCRIPTIONS = {
    "source": "the source's trees alone",
    "target": "the target's trees alone",
    "combined": "both, as one treebank",
    "weighted": "both, with the target drawn more often, up to half of the training",
    "finetuned": "the source's parser, trained further on the target alone",
    "selftrained": "a parser trained further on its own most confident parses of raw target text",
    "selected": "the target, and the half of the source whose words are most like it",
}

Item = TypeVar("Item")


@dataclass(frozen=True)
class Material:
    """What a regime can learn from. None of it may hold a dev or test text."""

    source: Sequence[Tree]
    target: Sequence[Tree]
    raw: Sequence[Tree] = ()  # target text; any annotation that it has is ignored


def held_out_slice(items: Sequence[Item], seed: int) -> list[Item]:
    """A random tenth, to stand in for a missing dev or test set."""
    size = max(1, round(len(items) / 10))
    return [items[i] for i in sorted(random.Random(seed).sample(range(len(items)), size))]
