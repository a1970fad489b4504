"""The training loop, which paces itself to end when its words or its time run out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.examples import IGNORED, Batch, Example, by_length, collate
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Reading
from annotator.nlp.parsing.optimiser import Optimiser
from annotator.nlp.parsing.recipes import Recipe
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.vocabulary import UNKNOWN

_FEATURE_DROPOUT = 0.1
_DECAY_SHARE = 0.8  # of the run, over which the learning rate falls
_LEAST_STEPS = 10  # even when time is up, so that the model is better than chance


class Fitting:
    """Trains a model's network in place, with a learning rate that rises and then falls to zero."""

    def __init__(self, model: Model, recipe: Recipe, run: Run) -> None:
        self.network, self.recipe, self.run = model.network, recipe, run
        self.several_roots = model.vocabulary.several_roots
        rare = recipe.rarity / (recipe.rarity + model.vocabulary.feature_counts)
        self.kept = (1 - rare) * (1 - _FEATURE_DROPOUT)
        self.optimiser = Optimiser(self.network)
        self.done = 0.0
        self.words_seen = 0
        self.seconds_spent = 0.0

    @property
    def seconds_for_shortest_run(self) -> float:
        return _LEAST_STEPS * self.seconds_spent / self.optimiser.steps

    def fit(self, epochs: Iterator[Sequence[Example]]) -> None:
        for examples in self._batches(epochs):
            words = sum(map(len, examples))
            share = min(self._share_of_run(words), 1 - self.done)
            start = self.run.clock()
            self._step(examples, self._pace(self.done + share / 2))
            self.seconds_spent += self.run.clock() - start
            self.words_seen += words
            self.done += share
            self.run.progress(self.done)
            if self.done > 1 - 1e-9:
                return

    def _batches(self, epochs: Iterator[Sequence[Example]]) -> Iterator[list[Example]]:
        for epoch in map(self.run.shuffled, epochs):
            groups = by_length([len(example) for example in epoch], self.recipe.batch_words)
            for group in self.run.shuffled(list(groups)):
                yield [epoch[member] for member in group]

    def _share_of_run(self, words: int) -> float:
        """With time to spare the clock plays no part, so the seed alone decides the model."""
        planned = words / self.recipe.words
        left = self.run.seconds_left
        if self.seconds_spent > 0.02 * left:
            seconds = words * self.seconds_spent / max(self.words_seen, 1)
            planned = max(planned, (1 - self.done) * seconds / left if left > 0 else 1)
        return min(planned, 1 / _LEAST_STEPS) if self.optimiser.steps < _LEAST_STEPS else planned

    def _pace(self, done: float) -> float:
        shape = min(done / self.recipe.warm_up, 1, (1 - done) / _DECAY_SHARE)
        return self.recipe.strength * shape

    def _step(self, examples: Sequence[Example], pace: float) -> None:
        batch = collate([self._with_features_hidden(one) for one in examples], self.network.device)
        reading = self.network(batch, with_dropout=True)
        loss = self._arc_loss(reading, batch)
        for column, scores in self.network.label_scores(reading, batch).items():
            targets = batch.targets[column].flatten()
            loss = loss + functional.cross_entropy(
                scores.flatten(0, 1), targets, ignore_index=IGNORED, reduction="sum"
            )
        (loss / self.recipe.batch_words).backward()
        self.optimiser.step(pace)

    def _with_features_hidden(self, example: Example) -> Example:
        """Hiding rare features most teaches the network to cope with unknown words."""
        kept = self.run.random.random(example.features.shape) < self.kept[example.features]
        kept[0] = True
        return replace(example, features=np.where(kept, example.features, UNKNOWN))

    def _arc_loss(self, reading: Reading, batch: Batch) -> Tensor:
        """A stand-in whose gradient is that of the trees' negative log-likelihood."""
        heads = batch.targets["head"]
        with torch.no_grad():
            error = arc_marginals(reading.arcs, batch.lengths, several_roots=self.several_roots)
            error -= functional.one_hot(heads.clamp(min=0), error.shape[-1])
            error *= (heads != IGNORED)[..., None]
        return (reading.arcs * error).sum()
