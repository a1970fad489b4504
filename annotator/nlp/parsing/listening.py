"""Annotation that a person has given, as input to the network.

Training reveals a random part of each sentence's annotation, so the network learns to use it.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from annotator.nlp.parsing.distances import DISTANCES, distance_classes
from annotator.nlp.parsing.examples import IGNORED, TARGET_COLUMNS, Annotation
from annotator.nlp.parsing.labels import TAG_COLUMNS

_SCALE = 3  # a given label is one row among a word's dozen, and has to be heard above them
_CROSSING_SCALE = 5  # lets one number move as fast as a whole layer does
# Which columns a person has decided, and how often that is so.
_DECIDED = {
    ("upos", "xpos", "feats", "deprel", "head"): 0.5,
    ("deprel", "head"): 0.15,
    ("upos", "deprel", "head"): 0.1,
    ("head",): 0.05,
    ("upos", "xpos", "feats"): 0.08,
    ("upos", "xpos"): 0.04,
    ("upos",): 0.08,
}
_COLUMNS = np.array([[column in decided for column in TARGET_COLUMNS] for decided in _DECIDED])
_TAGS = np.isin(TARGET_COLUMNS, TAG_COLUMNS)
_PREFIX_CHANCE = 0.8  # most people work from left to right,
_TAGS_FIRST_CHANCE = 0.6  # and settle a word's tags before its arc


class Listener(nn.Module):
    """Everything starts at zero, so that given annotation changes nothing until it is learned."""

    def __init__(self, sizes: dict[str, int], width: int) -> None:
        super().__init__()
        self.upos = nn.Parameter(torch.zeros(sizes["upos"], width))
        self.xpos = nn.Parameter(torch.zeros(sizes["xpos"], width))
        self.parts = nn.Parameter(torch.zeros(sizes["parts"], width))
        self.relations = nn.Parameter(torch.zeros(sizes["bases"], 3 * width))
        self.distances = nn.Parameter(torch.zeros(DISTANCES, width))
        self.crossing = nn.Parameter(torch.tensor([-0.4]))

    def forward(self, given: Annotation, base_numbers: Tensor) -> Tensor:
        """[B, T, width]: each word's own annotation, and the relations of its dependents."""
        heads, relations = given.columns["head"], given.columns["deprel"]
        positions = torch.arange(heads.shape[1], device=heads.device)
        distances = distance_classes(positions, heads).masked_fill(heads == IGNORED, IGNORED)
        bases = base_numbers[relations.clamp(min=0)].masked_fill(relations == IGNORED, IGNORED)
        own, from_left, from_right = _rows(self.relations, bases).chunk(3, dim=-1)
        parts = functional.pad(self.parts, (0, 0, 1, 0))
        slots = given.parts.clamp(min=0).flatten(0, 1)
        heard = (
            own
            + _rows(self.upos, given.columns["upos"])
            + _rows(self.xpos, given.columns["xpos"])
            + _rows(self.distances, distances)
            + functional.embedding_bag(slots, parts, mode="sum", padding_idx=0).view(own.shape)
        )
        to_head = torch.where((positions < heads)[..., None], from_left, from_right)
        places = heads.clamp(min=0)[..., None].expand_as(heard)
        return _SCALE * heard.scatter_add(1, places, to_head)

    def arc_scores(self, given: Annotation) -> Tensor:
        """[B, dependent, head]: what it costs to cross a given arc."""
        return _CROSSING_SCALE * self.crossing * crossings(given.columns["head"])


def crossings(heads: Tensor) -> Tensor:
    """[B, T, T]: whether an arc between two positions would cross one of `heads`, [B, T]."""
    positions = torch.arange(heads.shape[1], device=heads.device)
    arcs = heads[..., None] == positions
    spans = (arcs | arcs.mT).triu(1).float()  # [B, left end, right end]
    # For an arc from i to j: those that start before i and end between the two,
    before = spans.cumsum(1) - spans
    ended = before.cumsum(2)
    entering = ended - before - ended.diagonal(dim1=1, dim2=2)[..., None]
    # and those that start between the two and end after j.
    after = spans.sum(2, keepdim=True) - spans.cumsum(2)
    started = after.cumsum(1)
    leaving = (started - after).diagonal(dim1=1, dim2=2)[:, None] - started
    crossing = (entering + leaving > 0).triu(1)
    return crossing | crossing.mT


def drawn_revelation(positions: int, random: np.random.Generator) -> np.ndarray:
    """[position, target column]: what a person might have decided, part-way through a sentence."""
    columns = _COLUMNS[random.choice(len(_COLUMNS), p=list(_DECIDED.values()))]
    if not columns[TARGET_COLUMNS.index("head")] and random.random() < 0.5:
        return np.tile(columns, (positions, 1))  # as in a file that is tagged already
    if random.random() < _PREFIX_CHANCE:
        ahead = np.arange(positions) - random.integers(1, positions)
        decided, tagged = ahead < 0, (ahead == 0) & (random.random() < _TAGS_FIRST_CHANCE)
    else:
        decided, tagged = random.random(positions) < 0.3, random.random(positions) < 0.5
    return (decided[:, None] & columns) | (tagged[:, None] & _TAGS)


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return functional.embedding(numbers.clamp(min=0), table) * (numbers != IGNORED)[..., None]
