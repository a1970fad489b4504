"""The network: a BiLSTM that tags, under BiLSTMs that score arcs and relations.

Arcs are biaffine, after Dozat and Manning (2017). In shapes, B counts sentences and T positions.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from annotator.nlp.parsing.examples import Batch
from annotator.nlp.parsing.vocabulary import TAG_COLUMNS, UNKNOWN, Vocabulary

_DISTANCE_STEPS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 31)
_DROPOUT = 0.28
_INPUT_DROPOUT = 0.2
_VECTOR_SIZE = 0.5  # the spread of an encoder's dimensions, once standardised
_DISTANCES = 2 * len(_DISTANCE_STEPS) + 2  # to either side, to itself, and to the root


@dataclass(frozen=True)
class Shape:
    embedding: int = 128
    hidden: int = 96
    layers: int = 3
    arc: int = 128
    relation: int = 96
    encoder_width: int = 0


@dataclass(frozen=True)
class Reading:
    """What the network makes of a batch. All scores are logits."""

    tags: dict[str, Tensor]  # [B, T, label]
    arcs: Tensor  # [B, dependent, head]
    as_dependent: Tensor  # [B, T, relation width]
    as_head: Tensor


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
        sizes = {column: max(len(labels), 1) for column, labels in vocabulary.labels.items()}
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
        self.reach = nn.Linear(width, 2 * _DISTANCES)
        self.relation_distance = nn.Parameter(torch.zeros(_DISTANCES, shape.relation))
        self.relations = nn.Linear(2 * shape.relation, sizes["deprel"])
        nn.init.zeros_(self.biaffine.weight)

    @property
    def device(self) -> torch.device:
        return self.embeddings.device

    def forward(self, batch: Batch, *, with_dropout: bool = False) -> Reading:
        def dropped(states: Tensor, rate: float = _DROPOUT) -> Tensor:
            return _dropped(states, rate) if with_dropout else states

        shape = self.shape
        inputs = dropped(self._spelled(batch), _INPUT_DROPOUT)
        if self.project is not None and batch.vectors is not None:
            vectors = (batch.vectors - self.vector_mean) * self.vector_scale
            inputs = torch.cat([inputs, dropped(self.project(dropped(vectors)))], dim=-1)
        reversal = _reversal(batch.lengths, inputs.shape[1])
        tagging, *parsing = self.lstms
        states = dropped(tagging(inputs, reversal)) + self.spelling(inputs)
        tags = {name: tagger(states) for name, tagger in self.taggers.items()}
        states = states + tags["upos"].detach().softmax(-1) @ self.upos_feedback
        for lstm in parsing:
            states = dropped(lstm(states, reversal))
        roles = dropped(functional.leaky_relu(self.roles(states), 0.1))
        dependent, head, *labelling = roles.split([shape.arc] * 2 + [shape.relation] * 2, dim=-1)
        return Reading(tags, self._arcs(dependent, head, states, batch.lengths), *labelling)

    def relation_scores(self, reading: Reading, heads: Tensor) -> Tensor:
        """[B, T, K, label] for K candidate heads of each word, given as [B, T, K]."""
        sentences, positions, _ = heads.shape
        starts = torch.arange(sentences, device=heads.device)[:, None, None] * positions
        head = functional.embedding(heads + starts, reading.as_head.flatten(0, 1))
        dependent = reading.as_dependent[:, :, None]
        words = torch.arange(positions, device=heads.device)[:, None]
        distance = functional.embedding(_distances(words, heads), self.relation_distance)
        pair = [functional.relu(dependent + head + distance), dependent * head]
        return self.relations(torch.cat(pair, dim=-1))

    def label_scores(self, reading: Reading, batch: Batch) -> dict[str, Tensor]:
        """[B, T, label] for each column, with relations scored on the annotated heads."""
        heads = batch.targets["head"].clamp(min=0)[..., None]
        return reading.tags | {"deprel": self.relation_scores(reading, heads)[:, :, 0]}

    def grown(self, vocabulary: Vocabulary) -> "Network":
        """A copy with room for a larger vocabulary, which predicts as this one does."""
        network = Network(self.shape, vocabulary).to(self.device)
        old = self.state_dict()
        for name, weight in network.state_dict().items():
            weight.zero_()
            weight[: len(old[name])] = old[name]
        return network

    @torch.no_grad()
    def move_towards(self, ancestor: "Network", share: float) -> None:
        """Undo a share of what was learned since `ancestor`, except for new features and labels."""
        for weight, old in zip(self.parameters(), ancestor.parameters(), strict=True):
            weight[: len(old)].lerp_(old, share)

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
        distances = _distances(positions[:, None], positions).expand(len(states), -1, -1)
        # Each word says how far off it expects its head, and its dependents.
        upward, downward = self.reach(states).chunk(2, dim=-1)
        scores = self.biaffine(dependent) @ head.mT
        scores = scores + upward.gather(2, distances) + downward.mT.gather(1, distances)
        impossible = (positions >= lengths[:, None, None]) | (positions[:, None] == positions)
        return scores.masked_fill(impossible, -1e9)


def _distances(dependents: Tensor, heads: Tensor) -> Tensor:
    steps = torch.tensor(_DISTANCE_STEPS, device=heads.device)
    offsets = heads - dependents
    signed = offsets.sign() * torch.bucketize(offsets.abs(), steps, right=True)
    return torch.where(heads == 0, _DISTANCES - 1, signed + len(steps))


def _reversal(lengths: Tensor, width: int) -> Tensor:
    """The order of the B * T positions that reverses each sentence and leaves its padding last."""
    positions = torch.arange(width, device=lengths.device)
    starts = torch.arange(len(lengths), device=lengths.device)[:, None] * width
    return (starts + (lengths[:, None] - 1 - positions) % width).flatten()


def _reordered(states: Tensor, order: Tensor) -> Tensor:
    return states.flatten(0, 1).index_select(0, order).view(states.shape)


def _dropped(states: Tensor, rate: float) -> Tensor:
    return states * torch.rand_like(states).ge_(rate).div_(1 - rate)
