"""Trains a parser, from the starter or from nothing, or updates one with new sentences."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.calibration import CALIBRATION_WORDS
from annotator.nlp.parsing.encoders import STARTER_ENCODER, find_encoder
from annotator.nlp.parsing.epochs import prepared, rehearsal_epochs, replayed, weighted_epochs
from annotator.nlp.parsing.examples import Example
from annotator.nlp.parsing.fitting import Fitting
from annotator.nlp.parsing.lexicon import Lexicon
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.recipes import training_recipe, update_recipe, words_to_replay
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.starter import starting_model
from annotator.nlp.parsing.transfer import Transfer
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import BLANK, Tree

_HELD_OUT_WORDS = 1200
_LAST_STAGE_SECONDS = 5  # to calibrate on the held-out sentences, and then learn them
_TOKENISER_WORDS_A_SECOND = 3000  # of the whole budget, which keeps its part to about a tenth
_ENCODED_A_SECOND = 80  # the same, for the words that its segmenter reads with the encoder
_UNDONE_WITHOUT_REPLAY = 0.4
_RETRAINED_WORDS = 2000  # up to which an update begins at the starter again
_FEW_WORDS = 3000  # too few to hold any out of a training from the starter


@dataclass(frozen=True)
class Settings:
    """An update keeps its parser's encoder, language and scheme."""

    seconds: float = 240  # an upper bound; small data needs far less
    seed: int = 0
    encoder: str | None = None
    clock: Callable[[], float] = time.monotonic  # or `threads.cpu_seconds`
    language: str | None = None
    ud: bool = True  # whether the starter's labels may be proposed
    lexicon: Lexicon | None = None
    from_starter: bool = True  # if the encoder is the starter's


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
    run = Run.start(settings.seconds, settings.seed, settings.clock, progress)
    sentences, weights = _shuffled_lessons(sentences, weights, run)
    if settings.encoder == STARTER_ENCODER and settings.from_starter:
        _require_annotation(sentences)
        model = starting_model(settings.language, settings.ud, sentences).grown(sentences)
    else:
        encoder = find_encoder(settings.encoder) if settings.encoder else None
        _require_trees(sentences)
        model = Model.untrained(sentences, encoder)
    tokeniser = Tokeniser(settings.language or "", settings.encoder)
    return _trained(model, tokeniser, sentences, weights, dev, settings, run)


def update(
    parser: Parser,
    new: Sequence[Tree],
    replay: Sequence[Tree],
    settings: Settings,
    *,
    dev: Sequence[Tree] = (),
    forget: bool = False,
    progress: Progress = no_progress,
) -> Parser:
    """A new parser that has learned `new` too. `replay` is the older data, oldest first.

    With `forget` these are all the data, and the parser keeps no word or label of any other.
    """
    known = parser.model.vocabulary.words
    # Callers keep one seed, and every update must draw other old sentences.
    run = Run.start(settings.seconds, settings.seed + known, settings.clock, progress)
    replay = list(replay) if forget else replay
    _require_annotation([*new, *replay] if forget else new)
    heritage = parser.model.vocabulary.heritage
    untrained = Tokeniser(parser.tokeniser.language, parser.tokeniser.encoder)
    if heritage and _starts_again(parser, new, replay, forget):
        lessons = run.shuffled([*replay, *new])
        model = starting_model(heritage.language, bool(heritage.relations), lessons)
        model = replace(model.restricted(replay, new), lexicon=parser.model.lexicon)
        return _trained(model, untrained, lessons, [1] * len(lessons), dev, settings, run)

    new = run.shuffled(new)
    hashes = {sentence.text_hash for sentence in new}
    if forget:
        model = parser.model.restricted(replay, new)
        tokeniser = _taught(untrained, run.shuffled([*replay, *new]), (), settings)
        learned = frozenset(hashes.union(sentence.text_hash for sentence in replay))
    else:
        model, learned = parser.model.grown(new), parser.learned | hashes
        tokeniser = _taught(parser.tokeniser, new, replay, settings)
    model = _with_lexicon(model, settings)
    examples = prepared(model, new, run.stage(0, 0.1, time_share=0.6))

    # Sentences that the parser has yet to learn are a fair test of its confidence.
    unseen = [one for one in [*run.shuffled(dev), *new] if one.text_hash not in parser.learned]
    model = model.calibrated(model.examples(_first(unseen, _HELD_OUT_WORDS), annotated=True))

    at_hand = 1 if forget else min(len(replay) / max(len(parser.learned), 1), 1)
    wanted = words_to_replay(_size(examples), known, at_hand)
    old = replayed(model, replay, wanted, run.stage(0.1, 0.1, time_share=0.15))
    recipe = update_recipe(_size(examples), _size(old), known, heritage)
    Fitting(model, recipe, run.stage(0.1, 1)).fit(rehearsal_epochs(examples, old))

    if (absent := 1 - (len(hashes) + len(replay)) / len(learned)) > 0:
        # Nothing held that knowledge in place, but a blend of both networks keeps most of it.
        transfer = Transfer(parser.model.vocabulary, model.vocabulary)
        transfer.blend(parser.model.network, model.network, absent * _UNDONE_WITHOUT_REPLAY)
    return Parser(model, tokeniser, learned)


def _starts_again(
    parser: Parser, new: Sequence[Tree], replay: Sequence[Tree], forget: bool
) -> bool:
    """Many updates on little data wear away what the starter knew, and one training does not."""
    if parser.model.vocabulary.words > _RETRAINED_WORDS:
        return False
    return forget or parser.learned <= {sentence.text_hash for sentence in [*replay, *new]}


def _trained(
    model: Model,
    tokeniser: Tokeniser,
    sentences: Sequence[Tree],
    weights: Sequence[float],
    dev: Sequence[Tree],
    settings: Settings,
    run: Run,
) -> Parser:
    """Fit a model that has the vocabulary of the sentences, which are in random order."""
    heritage = model.vocabulary.heritage
    model, tokeniser = _with_lexicon(model, settings), _taught(tokeniser, sentences, (), settings)
    reading = 0.3 if model.encoder else 0.02
    examples = prepared(model, sentences, run.stage(0, reading, time_share=0.7))
    unseen = model.examples(_first(run.shuffled(dev), CALIBRATION_WORDS), annotated=True)
    if not heritage:
        model.standardise_vectors(examples[:200])

    held = min(len(_first(sentences, _HELD_OUT_WORDS)), len(examples) // 10)
    if dev or (heritage and _size(examples) < _FEW_WORDS):
        held = 0
    epochs = weighted_epochs(examples[held:], weights[held : len(examples)], run)
    last_share = min(_LAST_STAGE_SECONDS / max(run.seconds_left, 1), 0.15)
    recipe = training_recipe(_size(examples), heritage)
    fitting = Fitting(model, recipe, run.stage(reading, 0.97, time_share=1 - last_share))
    fitting.fit(epochs)

    model = model.calibrated(unseen or examples[:held])
    if heritage and not (unseen or held):
        model = replace(model, calibration=model.calibration.softened())
    if held and run.seconds_left > fitting.seconds_for_shortest_run:
        late, known = _size(examples[:held]), _size(examples[held:])
        old = run.shuffled(next(epochs))[: held * words_to_replay(late, known) // late]
        recipe = update_recipe(late, _size(old), known, heritage)
        Fitting(model, recipe, run.stage(0.97, 1)).fit(rehearsal_epochs(examples[:held], old))
    run.progress(1)
    learned = frozenset(sentence.text_hash for sentence in sentences)
    return Parser(model, tokeniser, learned, undertrained=fitting.fell_short)


def _with_lexicon(model: Model, settings: Settings) -> Model:
    return model if settings.lexicon is None else replace(model, lexicon=settings.lexicon)


def _taught(
    tokeniser: Tokeniser, new: Sequence[Tree], replay: Sequence[Tree], settings: Settings
) -> Tokeniser:
    sample = _first(new, settings.seconds * _TOKENISER_WORDS_A_SECOND)
    return tokeniser.updated(sample, replay, encoded_words=settings.seconds * _ENCODED_A_SECOND)


def _shuffled_lessons(
    sentences: Sequence[Tree], weights: Sequence[float] | None, run: Run
) -> tuple[list[Tree], list[float]]:
    """The sentences that have a weight, and their weights."""
    pairs = zip(sentences, [1.0] * len(sentences) if weights is None else weights, strict=True)
    lessons = run.shuffled([(sentence, weight) for sentence, weight in pairs if weight > 0])
    return [sentence for sentence, _ in lessons], [weight for _, weight in lessons]


def _require_trees(sentences: Sequence[Tree]) -> None:
    if all(BLANK in (word.head, word.deprel) for one in sentences for word in one.words):
        raise InputError("there is nothing to learn from: no word has a head and a relation")


def _require_annotation(sentences: Sequence[Tree]) -> None:
    if not any(sentence.has_annotation for sentence in sentences):
        raise InputError("there is nothing to learn from: no new word is annotated")


def _first(sentences: Sequence[Tree], words: float) -> list[Tree]:
    return next(in_chunks(sentences, int(words)), [])


def _size(examples: Sequence[Example]) -> int:
    return sum(map(len, examples))
