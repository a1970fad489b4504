"""The training loop, which paces itself to end when its words or its time run out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.examples import IGNORED, Batch, Example, by_length, collate
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.network import Network, Reading
from annotator.nlp.parsing.optimiser import Optimiser
from annotator.nlp.parsing.vocabulary import UNKNOWN, Vocabulary
from annotator.nlp.progress import Progress


@dataclass(frozen=True)
class Recipe:
    batch_words: int = 400
    rate: float = 4e-3
    embedding_rate: float = 0.01
    dropout: float = 0.2
    input_dropout: float = 0.2
    rarity: float = 0.7  # a feature seen this often is hidden half of the time
    feature_dropout: float = 0.1
    warm_up: float = 0.03
    hold: float = 0.7
    beta1: float = 0.9
    beta2: float = 0.95
    row_beta: float = 0.95
    row_floor: float = 0.01
    decay: float = 0.03
    tree_loss: int = 1
    tag_weight: float = 0.5
    smoothing: float = 0.0


@dataclass(frozen=True)
class Deadline:
    clock: Callable[[], float]
    end: float

    @property
    def left(self) -> float:
        return self.end - self.clock()

    def earlier(self, seconds: float) -> "Deadline":
        return replace(self, end=self.end - seconds)


class Fitting:
    """One run of the learning rate, from warm-up to zero, over `words` words at most."""

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        recipe: Recipe,
        words: float,
        deadline: Deadline,
        random: np.random.Generator,
        progress: Progress,
    ) -> None:
        self.network, self.recipe, self.words = network, recipe, words
        self.deadline, self.random, self.progress = deadline, random, progress
        self.several_roots = vocabulary.several_roots
        rare = recipe.rarity / (recipe.rarity + vocabulary.feature_counts)
        self.kept = (1 - rare) * (1 - recipe.feature_dropout)
        self.optimiser = Optimiser(network, recipe)
        self.done = 0.0
        self.words_seen = 0
        self.seconds_spent = 0.0

    def run(self, epochs: Iterator[Sequence[Example]], until: float = 1) -> None:
        """Train until the share `until` of the run is done."""
        for examples in self._batches(epochs):
            if self.done >= until or (left := self.deadline.left) <= 0:
                return
            words = sum(map(len, examples))
            self._step(examples, self._pace(self.done + words / self.words / 2))
            self._advance(words, left - self.deadline.left)

    def _batches(self, epochs: Iterator[Sequence[Example]]) -> Iterator[list[Example]]:
        for epoch in epochs:
            shuffled = [epoch[index] for index in self.random.permutation(len(epoch))]
            groups = list(by_length([len(example) for example in shuffled], self.recipe.batch_words))
            for index in self.random.permutation(len(groups)):
                yield [shuffled[member] for member in groups[index]]

    def _pace(self, done: float) -> float:
        return max(0, min(done / self.recipe.warm_up, 1, (1 - done) / self.recipe.hold))

    def _advance(self, words: int, seconds: float) -> None:
        """With time to spare the clock plays no part, so the seed alone decides the model."""
        self.words_seen += words
        self.seconds_spent += seconds
        expected = words * self.seconds_spent / self.words_seen
        by_time = (1 - self.done) * expected / max(self.deadline.left, expected, 1e-9)
        hurried = self.seconds_spent > 0.02 * self.deadline.left
        self.done = min(1, self.done + max(words / self.words, by_time if hurried else 0))
        self.progress(self.done)

    def _step(self, examples: Sequence[Example], pace: float) -> None:
        batch = collate([self._with_features_hidden(one) for one in examples], self.network.device)
        reading = self.network(batch, self.recipe.dropout, self.recipe.input_dropout)
        heads = batch.targets["head"].clamp(min=0)[..., None]
        relations = self.network.relation_scores(reading, heads)[:, :, 0]
        loss = self._arc_loss(reading, batch) + _label_loss(relations, batch.targets["deprel"], self.recipe.smoothing)
        for column, scores in reading.tags.items():
            loss = loss + self.recipe.tag_weight * _label_loss(scores, batch.targets[column], self.recipe.smoothing)
        (loss / self.recipe.batch_words).backward()
        self.optimiser.step(pace)

    def _with_features_hidden(self, example: Example) -> Example:
        """Hiding rare features most teaches the network to cope with unknown words."""
        kept = self.random.random(example.features.shape) < self.kept[example.features]
        kept[0] = True
        return replace(example, features=np.where(kept, example.features, UNKNOWN))

    def _arc_loss(self, reading: Reading, batch: Batch) -> Tensor:
        """A stand-in whose gradient is that of the trees' negative log-likelihood."""
        heads = batch.targets["head"]
        if not self.recipe.tree_loss:
            return _label_loss(reading.arcs, heads)
        with torch.no_grad():
            error = arc_marginals(reading.arcs, batch.lengths, several_roots=self.several_roots)
            error -= functional.one_hot(heads.clamp(min=0), error.shape[-1])
            error *= (heads != IGNORED)[..., None]
        return (reading.arcs * error).sum()


def _label_loss(scores: Tensor, targets: Tensor, smoothing: float = 0) -> Tensor:
    return functional.cross_entropy(
        scores.flatten(0, 1), targets.flatten(), ignore_index=IGNORED, reduction="sum", label_smoothing=smoothing
    )
