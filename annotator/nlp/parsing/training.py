"""Trains a parser from nothing, or updates one with new sentences."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.calibration import CALIBRATION_WORDS, Calibration
from annotator.nlp.parsing.encoders import find_encoder
from annotator.nlp.parsing.examples import Example
from annotator.nlp.parsing.fitting import Deadline, Fitting, Recipe
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import Vocabulary
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.sentence import BLANK, Sentence


@dataclass(frozen=True)
class Settings:
    seconds: float = 240
    seed: int = 0
    encoder: str | None = None
    clock: Callable[[], float] = time.monotonic


def train(sentences, settings, *, dev=(), weights=None, progress=no_progress) -> Parser:
    deadline = Deadline(settings.clock, settings.clock() + settings.seconds)
    if not any(word.head != BLANK for sentence in sentences for word in sentence.words):
        raise InputError("there is nothing to learn from: no sentence has a tree")
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    tokeniser = Tokeniser.train(sentences)
    vocabulary = Vocabulary().grown(sentences)
    shape = Shape(encoder_width=find_encoder(settings.encoder).width if settings.encoder else 0)
    network = Network(shape, vocabulary).to(best_device())
    model = Model(vocabulary, network, Lemmatiser().grown(sentences), Calibration(), settings.encoder)
    examples = model.examples(sentences, annotated=True)
    words = sum(map(len, examples))
    recipe = Recipe(batch_words=int(min(400, max(64, 3 * words**0.5))))
    epochs = min(60, 20 + words / 1000)
    learned = frozenset(sentence.text_hash for sentence in sentences)
    Fitting(network, vocabulary, recipe, words * epochs, deadline.earlier(0.2), random, progress).run(repeat(examples))
    return Parser(model, tokeniser, learned)


def update(parser, new, replay, settings, *, progress=no_progress) -> Parser:
    deadline = Deadline(settings.clock, settings.clock() + settings.seconds)
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    old = parser.model
    vocabulary = old.vocabulary.grown(new)
    model = replace(old, vocabulary=vocabulary, network=old.network.grown(vocabulary), lemmatiser=old.lemmatiser.grown(new))
    tokeniser = parser.tokeniser.updated(new, replay)
    chosen = random.integers(len(replay), size=12 * len(new) + 200).tolist() if replay else []
    examples = model.examples(new, annotated=True) * 8 + model.examples([replay[i] for i in chosen], annotated=True)
    words = sum(map(len, examples))
    recipe = Recipe(batch_words=int(min(400, max(64, words / 30))), rate=1.5e-3, warm_up=0.1)
    Fitting(model.network, vocabulary, recipe, words, deadline.earlier(0.2), random, progress).run(repeat(examples))
    return Parser(model, tokeniser, parser.learned | {sentence.text_hash for sentence in new})
