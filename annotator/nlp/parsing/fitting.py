"""The training loop, which paces itself to end when its words or its time run out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from annotator.nlp.parsing.examples import (
    FIRST_AFFIX_SLOT,
    LANGUAGE_SLOT,
    MULTIWORD_SLOT,
    Batch,
    Example,
    by_length,
    collate,
)
from annotator.nlp.parsing.listening import drawn_revelation
from annotator.nlp.parsing.loss import loss
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.optimiser import Optimiser
from annotator.nlp.parsing.recipes import Recipe
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.vocabulary import UNKNOWN

_FEATURE_DROPOUT = 0.1
_UNKNOWN_SCRIPT_SHARE = 0.4  # of the sentences whose language is hidden: their affixes are too
_MATURE_WORDS = 400_000
_DECAY_SHARE = 0.8  # of the run, over which the learning rate falls
_LEAST_STEPS = 10  # even when time is up, so that the model is better than chance


class Fitting:
    """Trains a model's network in place, with a learning rate that rises and then falls to zero."""

    def __init__(self, model: Model, recipe: Recipe, run: Run) -> None:
        self.network, self.recipe, self.run = model.network, recipe, run
        self.several_roots = model.vocabulary.several_roots
        rare = recipe.rarity / (recipe.rarity + model.vocabulary.feature_counts)
        self.kept = (1 - rare) * (1 - _FEATURE_DROPOUT)
        self.optimiser = Optimiser(self.network, recipe)
        self.done = 0.0
        self.words_seen = 0
        self.seconds_spent = 0.0

    @property
    def seconds_for_shortest_run(self) -> float:
        return _LEAST_STEPS * self.seconds_spent / self.optimiser.steps

    @property
    def fell_short(self) -> bool:
        """Whether time ran out before the network could be of use."""
        return self.words_seen < min(self.recipe.least_words, self.recipe.words / 2)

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

    def _step(self, examples: Sequence[Example], pace: float) -> None:
        batch = self._batch(examples)
        reading = self.network(batch, self.recipe.dropout)
        total = loss(self.network, reading, batch, several_roots=self.several_roots)
        (total / self.recipe.batch_words).backward()
        self.optimiser.step(pace)

    def _batch(self, examples: Sequence[Example]) -> Batch:
        return collate([self._varied(example) for example in examples], self.network.device)

    def _varied(self, example: Example) -> Example:
        """Hiding rare features most teaches the network to cope with unknown words."""
        random, recipe = self.run.random, self.recipe
        kept = random.random(example.features.shape) < self.kept[example.features]
        kept[:, LANGUAGE_SLOT] = True
        if (chance := random.random()) < recipe.language_hidden:
            kept[:, LANGUAGE_SLOT] = False
            if chance < _UNKNOWN_SCRIPT_SHARE * recipe.language_hidden:
                kept[:, FIRST_AFFIX_SLOT:MULTIWORD_SLOT] = False
        kept[0, 0] = True
        listens = self.network.listener and random.random() < self._revealing
        return replace(
            example,
            features=np.where(kept, example.features, UNKNOWN),
            revealed=drawn_revelation(len(example), random) if listens else None,
        )

    @property
    def _revealing(self) -> float:
        """A revealed cell teaches nothing, which a young network can afford least."""
        age = 1 if self.recipe.listens_from_start else min(self.words_seen / _MATURE_WORDS, 1)
        return age * self.recipe.revealing

    def _pace(self, done: float) -> float:
        return min(done / self.recipe.warm_up, 1, (1 - done) / _DECAY_SHARE)
