"""Which examples each epoch of training holds."""

import logging
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from annotator.nlp.parsing.examples import Example
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.parser import in_chunks
from annotator.nlp.parsing.recipes import PASSES
from annotator.nlp.parsing.run import Run
from annotator.nlp.treebank.tree import Tree

_RECENT_SHARE = 0.3  # of the replayed sentences, drawn from the latest ones alone
_RECENT_SENTENCES = 200

log = logging.getLogger(__name__)


def prepared(model: Model, sentences: Sequence[Tree], run: Run) -> list[Example]:
    """Examples for the sentences, or for the first ones if a slow encoder uses up the time."""
    examples: list[Example] = []
    for chunk in in_chunks(sentences, 1000 if model.encoder else 100_000):
        if examples and run.seconds_left <= 0:
            log.warning(
                "There was time to read only %d of the %d sentences; allow more seconds.",
                len(examples),
                len(sentences),
            )
            break
        examples += model.examples(chunk, annotated=True)
        run.progress(len(examples) / len(sentences))
    return examples


def weighted_epochs(
    examples: Sequence[Example], weights: Sequence[float], run: Run
) -> Iterator[list[Example]]:
    rates = np.divide(weights, np.mean(weights))
    while True:
        copies = (rates + run.random.random(len(rates))).astype(int)
        yield [examples[index] for index in np.repeat(np.arange(len(rates)), copies).tolist()]


def rehearsal_epochs(new: Sequence[Example], old: Sequence[Example]) -> Iterator[list[Example]]:
    """Each epoch holds every new example, and its own share of the old ones."""
    return cycle([*new, *old[number::PASSES]] for number in range(PASSES))


def replayed(model: Model, older: Sequence[Tree], words: int, run: Run) -> list[Example]:
    """About `words` words of older sentences, or as many as there is time to read."""
    examples: list[Example] = []
    for chunk in in_chunks(_drawn(older, words, run), 500):
        examples += model.examples(chunk, annotated=True)
        if run.seconds_left <= 0:
            break
    return examples


def _drawn(older: Sequence[Tree], words: int, run: Run) -> Iterator[Tree]:
    """The latest sentences are the least settled, so they get more turns."""
    while older and words > 0:
        recent = run.random.random() < _RECENT_SHARE
        start = max(len(older) - _RECENT_SENTENCES, 0) if recent else 0
        sentence = older[int(run.random.integers(start, len(older)))]
        words -= len(sentence.words) + 1
        yield sentence
