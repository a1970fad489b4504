"""The network: a BiLSTM that tags, under BiLSTMs that score arcs and relations.

Arcs are biaffine, after Dozat and Manning (2017). In shapes, B counts sentences and T positions.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from annotator.nlp.parsing.distances import DISTANCES, distance_classes
from annotator.nlp.parsing.examples import Batch
from annotator.nlp.parsing.factors import Morphology, Subtypes
from annotator.nlp.parsing.labels import TAG_COLUMNS
from annotator.nlp.parsing.listening import Listener
from annotator.nlp.parsing.marginals import pinned
from annotator.nlp.parsing.vocabulary import UNKNOWN, Vocabulary

_SPELLING_DROPOUT = 0.7  # as a share of the rate elsewhere
_VECTOR_SIZE = 0.5  # the spread of an encoder's dimensions, once standardised


@dataclass(frozen=True)
class Shape:
    embedding: int = 128
    hidden: int = 96
    layers: int = 3
    arc: int = 128
    relation: int = 96
    encoder_width: int = 0
    residual: bool = False  # whether the upper layers add to their input, or replace it
    # A network from a file of format 1 does not listen, and knows labels only as wholes.
    plain: bool = False


@dataclass(frozen=True)
class Reading:
    """What the network makes of a batch. All scores are logits."""

    tags: dict[str, Tensor]  # [B, T, label]
    parts: Tensor | None  # [B, T, part]
    arcs: Tensor  # [B, dependent, head]
    as_dependent: Tensor  # [B, T, relation width]
    as_head: Tensor
    relations_in_use: Tensor  # [B, relation]


class BiLSTM(nn.Module):
    """Two one-way LSTMs. Reversing by hand keeps padding out without packing, which is slow."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftward = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, states: Tensor, reversal: Tensor) -> Tensor:
        leftward = _reordered(self.leftward(_reordered(states, reversal))[0], reversal)
        return torch.cat([self.rightward(states)[0], leftward], dim=-1)


class Network(nn.Module):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        width = 2 * shape.hidden
        # A column that was never annotated keeps one unused output.
        sizes = {kind: max(len(labels), 1) for kind, labels in vocabulary.label_numbers.items()}
        # A feature that starts at zero changes nothing until it is learned.
        self.embeddings = nn.Parameter(torch.zeros(len(vocabulary.features) + 1, shape.embedding))
        self.project = nn.Linear(shape.encoder_width, width) if shape.encoder_width else None
        self.vector_mean = nn.Buffer(torch.zeros(shape.encoder_width))
        self.vector_scale = nn.Buffer(torch.ones(shape.encoder_width))
        inputs = shape.embedding + (width if shape.encoder_width else 0)
        self.lstms = nn.ModuleList(
            BiLSTM(width if layer else inputs, shape.hidden) for layer in range(shape.layers)
        )
        self.spelling = nn.Linear(inputs, width)
        self.taggers = nn.ModuleDict({name: nn.Linear(width, sizes[name]) for name in TAG_COLUMNS})
        self.upos_feedback = nn.Parameter(torch.zeros(sizes["upos"], width))
        self.roles = nn.Linear(width, 2 * (shape.arc + shape.relation))
        self.biaffine = nn.Linear(shape.arc, shape.arc)
        self.reach = nn.Linear(width, 2 * DISTANCES)
        self.relation_distance = nn.Parameter(torch.zeros(DISTANCES, shape.relation))
        self.relations = nn.Linear(2 * shape.relation, sizes["deprel"])
        self.morphology = None if shape.plain else Morphology(width, vocabulary)
        self.subtypes = None if shape.plain else Subtypes(2 * shape.relation, vocabulary)
        self.listener = None if shape.plain else Listener(sizes, shape.embedding)
        nn.init.zeros_(self.biaffine.weight)

    @property
    def device(self) -> torch.device:
        return self.embeddings.device

    def forward(self, batch: Batch, dropout: float = 0) -> Reading:
        shape = self.shape
        inputs = self._inputs(batch, dropout)
        reversal = _reversal(batch.lengths, inputs.shape[1])
        tagging, *parsing = self.lstms
        states = _dropped(tagging(inputs, reversal), dropout) + self.spelling(inputs)
        tags, parts = self._tags(states, batch)
        states = states + _upos_chances(tags["upos"].detach(), batch) @ self.upos_feedback
        for lstm in parsing:
            output = _dropped(lstm(states, reversal), dropout)
            states = states + output if shape.residual else output
        roles = _dropped(functional.leaky_relu(self.roles(states), 0.1), dropout)
        sizes = [shape.arc, shape.arc, shape.relation, shape.relation]
        dependent, head, as_dependent, as_head = roles.split(sizes, dim=-1)
        arcs = self._arcs(dependent, head, states, batch.lengths)
        if self.listener and batch.given:
            arcs = arcs + self.listener.arc_scores(batch.given)
        return Reading(tags, parts, arcs, as_dependent, as_head, batch.relations_in_use)

    def relation_scores(self, reading: Reading, heads: Tensor) -> Tensor:
        """[B, T, K, label] for K candidate heads of each word, given as [B, T, K]."""
        sentences, positions, _ = heads.shape
        starts = torch.arange(sentences, device=heads.device)[:, None, None] * positions
        head = functional.embedding(heads + starts, reading.as_head.flatten(0, 1))
        dependent = reading.as_dependent[:, :, None]
        words = torch.arange(positions, device=heads.device)[:, None]
        distance = functional.embedding(distance_classes(words, heads), self.relation_distance)
        pairs = torch.cat([functional.relu(dependent + head + distance), dependent * head], dim=-1)
        scores = self.relations(pairs)
        return self.subtypes(pairs, scores, reading.relations_in_use) if self.subtypes else scores

    def label_scores(self, reading: Reading, batch: Batch) -> dict[str, Tensor]:
        """[B, T, label] for each column, with relations scored on the annotated heads."""
        relations = self.relation_scores(reading, batch.heads[..., None])
        return reading.tags | {"deprel": relations[:, :, 0]}

    def _inputs(self, batch: Batch, dropout: float) -> Tensor:
        inputs = self._spelled(batch)
        if self.listener and self.subtypes and batch.given:
            inputs = inputs + self.listener(batch.given, self.subtypes.base_numbers)
        inputs = _dropped(inputs, _SPELLING_DROPOUT * dropout)
        if self.project is None or batch.vectors is None:
            return inputs
        vectors = _dropped((batch.vectors - self.vector_mean) * self.vector_scale, dropout)
        return torch.cat([inputs, _dropped(self.project(vectors), dropout)], dim=-1)

    def _tags(self, states: Tensor, batch: Batch) -> tuple[dict[str, Tensor], Tensor | None]:
        tags = {name: tagger(states) for name, tagger in self.taggers.items()}
        if not self.morphology:
            return tags, None
        parts = self.morphology(states, batch.parts_in_use)
        tags["feats"] = tags["feats"] + self.morphology.bundle_scores(parts)
        return tags, parts

    def standardise_vectors(self, sample: Tensor) -> None:
        """Centre and scale an encoder's dimensions, a few of which dwarf the rest."""
        self.vector_mean.copy_(sample.mean(0))
        self.vector_scale.copy_(_VECTOR_SIZE / (sample.std(0, correction=0) + 0.05))

    def _spelled(self, batch: Batch) -> Tensor:
        """[B, T, embedding]: the sum of each word's known features."""
        rows = functional.embedding(batch.rows, self.embeddings, sparse=True)
        rows = rows * (batch.rows != UNKNOWN)[:, None]
        summed = functional.embedding_bag(batch.features.flatten(0, 1), rows, mode="sum")
        return summed.unflatten(0, batch.features.shape[:2])

    def _arcs(self, dependent: Tensor, head: Tensor, states: Tensor, lengths: Tensor) -> Tensor:
        positions = torch.arange(states.shape[1], device=states.device)
        distances = distance_classes(positions[:, None], positions).expand(len(states), -1, -1)
        # Each word says how far off it expects its head, and its dependents.
        upward, downward = self.reach(states).chunk(2, dim=-1)
        scores = self.biaffine(dependent) @ head.mT
        scores = scores + upward.gather(2, distances) + downward.mT.gather(1, distances)
        impossible = (positions >= lengths[:, None, None]) | (positions[:, None] == positions)
        return scores.masked_fill(impossible, -1e9)


def _upos_chances(scores: Tensor, batch: Batch) -> Tensor:
    return (pinned(scores, batch.given.columns["upos"]) if batch.given else scores).softmax(-1)


def _reversal(lengths: Tensor, width: int) -> Tensor:
    """The order of the B * T positions that reverses each sentence and leaves its padding last."""
    positions = torch.arange(width, device=lengths.device)
    starts = torch.arange(len(lengths), device=lengths.device)[:, None] * width
    return (starts + (lengths[:, None] - 1 - positions) % width).flatten()


def _reordered(states: Tensor, order: Tensor) -> Tensor:
    return states.flatten(0, 1).index_select(0, order).view(states.shape)


def _dropped(states: Tensor, rate: float) -> Tensor:
    return states * torch.rand_like(states).ge_(rate).div_(1 - rate) if rate else states
