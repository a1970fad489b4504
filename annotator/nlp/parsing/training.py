"""Trains a parser from nothing, or updates one with new sentences."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.calibration import CALIBRATION_WORDS
from annotator.nlp.parsing.epochs import prepared, rehearsal_epochs, replayed, weighted_epochs
from annotator.nlp.parsing.examples import Example
from annotator.nlp.parsing.fitting import Fitting
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.recipes import full_recipe, update_recipe, words_to_replay
from annotator.nlp.parsing.run import Run
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import ANNOTATION_FIELDS, BLANK, Tree

_HELD_OUT_WORDS = 1200
_LAST_STAGE_SECONDS = 5  # to calibrate on the held-out sentences, and then learn them
_TOKENISER_WORDS_A_SECOND = 3000  # of the whole budget, which keeps its part to about a tenth
_OVERRUN_SECONDS = 0.2  # a last step may take longer than those before it
_UNDONE_WITHOUT_REPLAY = 0.4


@dataclass(frozen=True)
class Settings:
    seconds: float = 240  # an upper bound; small data needs far less
    seed: int = 0
    encoder: str | None = None  # an update keeps its parser's encoder
    clock: Callable[[], float] = time.monotonic


def train(
    sentences: Sequence[Tree],
    settings: Settings,
    *,
    dev: Sequence[Tree] = (),
    weights: Sequence[float] | None = None,
    progress: Progress = no_progress,
) -> Parser:
    """Learn from `sentences`, each drawn in proportion to its weight.

    Confidence is calibrated on `dev`, or else on a few of the sentences, which are learned last.
    """
    run = _start(settings, progress)
    sentences, weights = _shuffled_lessons(sentences, weights, run)
    model = Model.untrained(sentences, settings.encoder)
    tokeniser = Tokeniser.train(_first(sentences, settings.seconds * _TOKENISER_WORDS_A_SECOND))
    reading = 0.3 if settings.encoder else 0.02
    examples = prepared(model, sentences, run.stage(0, reading, time_share=0.7))
    unseen = model.examples(_first(run.shuffled(dev), CALIBRATION_WORDS), annotated=True)
    _standardise_vectors(model, examples)

    held = 0 if dev else min(len(_first(sentences, _HELD_OUT_WORDS)), len(examples) // 10)
    epochs = weighted_epochs(examples[held:], weights[held : len(examples)], run)
    last_share = min(_LAST_STAGE_SECONDS / max(run.seconds_left, 1), 0.15)
    main = run.stage(reading, 0.97, time_share=1 - last_share)
    fitting = Fitting(model, full_recipe(_size(examples)), main)
    fitting.fit(epochs)

    model = model.calibrated(unseen or examples[:held])
    if held and run.seconds_left > fitting.seconds_for_shortest_run:
        late, known = _size(examples[:held]), _size(examples[held:])
        old = run.shuffled(next(epochs))[: held * words_to_replay(late, known) // late]
        recipe = update_recipe(late, _size(old), known)
        Fitting(model, recipe, run.stage(0.97, 1)).fit(rehearsal_epochs(examples[:held], old))
    progress(1)
    return Parser(model, tokeniser, frozenset(sentence.text_hash for sentence in sentences))


def update(
    parser: Parser,
    new: Sequence[Tree],
    replay: Sequence[Tree],
    settings: Settings,
    *,
    dev: Sequence[Tree] = (),
    progress: Progress = no_progress,
) -> Parser:
    """A new parser that has learned `new` too. `replay` is the older data, oldest first."""
    # Callers keep one seed, and every update must draw other old sentences.
    run = _start(replace(settings, seed=settings.seed + parser.model.vocabulary.words), progress)
    cells = (getattr(word, name) for one in new for word in one.words for name in ANNOTATION_FIELDS)
    if all(cell == BLANK for cell in cells):
        raise InputError("there is nothing to learn from: no new word is annotated")
    new = run.shuffled(new)
    hashes = [sentence.text_hash for sentence in new]
    model = parser.model.grown(new)
    sample = _first(new, settings.seconds * _TOKENISER_WORDS_A_SECOND)
    tokeniser = parser.tokeniser.updated(sample, replay)
    examples = prepared(model, new, run.stage(0, 0.1, time_share=0.6))

    # Sentences that the parser has yet to learn are a fair test of its confidence.
    unseen = [one for one in [*run.shuffled(dev), *new] if one.text_hash not in parser.learned]
    model = model.calibrated(model.examples(_first(unseen, _HELD_OUT_WORDS), annotated=True))

    known = parser.model.vocabulary.words
    at_hand = min(len(replay) / max(len(parser.learned), 1), 1)
    wanted = words_to_replay(_size(examples), known, at_hand)
    old = replayed(model, replay, wanted, run.stage(0.1, 0.1, time_share=0.15))
    recipe = update_recipe(_size(examples), _size(old), known)
    Fitting(model, recipe, run.stage(0.1, 1)).fit(rehearsal_epochs(examples, old))

    learned = parser.learned.union(hashes)
    if (absent := 1 - (len(set(hashes)) + len(replay)) / len(learned)) > 0:
        # Nothing held that knowledge in place, but a blend of both networks keeps most of it.
        model.network.move_towards(parser.model.network, absent * _UNDONE_WITHOUT_REPLAY)
    return Parser(model, tokeniser, learned)


def _start(settings: Settings, progress: Progress) -> Run:
    seed = settings.seed % 2**63
    torch.manual_seed(seed)
    deadline = settings.clock() + settings.seconds - _OVERRUN_SECONDS
    return Run(settings.clock, deadline, np.random.default_rng(seed), progress)


def _shuffled_lessons(
    sentences: Sequence[Tree], weights: Sequence[float] | None, run: Run
) -> tuple[list[Tree], list[float]]:
    """The sentences that have a weight, and their weights."""
    pairs = zip(sentences, [1.0] * len(sentences) if weights is None else weights, strict=True)
    lessons = run.shuffled([(sentence, weight) for sentence, weight in pairs if weight > 0])
    if all(BLANK in (word.head, word.deprel) for one, _ in lessons for word in one.words):
        raise InputError("there is nothing to learn from: no word has a head and a relation")
    return [sentence for sentence, _ in lessons], [weight for _, weight in lessons]


def _standardise_vectors(model: Model, examples: Sequence[Example]) -> None:
    if sample := [one.vectors for one in examples[:200] if one.vectors is not None]:
        model.network.standardise_vectors(torch.from_numpy(np.concatenate(sample)).float())


def _first(sentences: Sequence[Tree], words: float) -> list[Tree]:
    return next(in_chunks(sentences, int(words)), [])


def _size(examples: Sequence[Example]) -> int:
    return sum(map(len, examples))
