"""The starter: a parser that ships in the package, and needs no data of a project's own."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from annotator.nlp.model_folder import opened
from annotator.nlp.parsing import description
from annotator.nlp.parsing.heritage import Heritage
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.starter_files import LANGUAGES, starter_folder, starter_language
from annotator.nlp.parsing.storage import read_model
from annotator.nlp.parsing.vocabulary import seen_nowhere
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Tree

_NOISE_SAMPLE_WORDS = 400
_NOISE_CONFIDENCE = 0.4


def load_starter(language: str | None = None, *, ud: bool = True) -> Parser:
    """It gives UPOS, heads and relations; in its own languages, subtypes, features and lemmas too.

    Unless the scheme is `ud`, it has no labels to propose until it is trained.
    """
    with opened(starter_folder()) as folder:
        model, _ = read_model(folder)
        if known := starter_language(language):
            model = _for_language(model, folder / LANGUAGES / f"{known}.json")
    if not ud:
        assert model.vocabulary.heritage
        model = with_heritage(model, replace(model.vocabulary.heritage, relations={}, tags={}))
    return Parser(model, Tokeniser(language or "", model.encoder_name), frozenset())


def is_noise(parser: Parser, sentences: Iterable[Tree]) -> bool:
    """Whether the parser is so unsure of the first few that its proposals would not help."""
    sample = next(in_chunks(sentences, _NOISE_SAMPLE_WORDS), [])
    chances = [guess.confidence for one in parser.parse(sample) for guess in one.guesses]
    return sum(chances) < _NOISE_CONFIDENCE * len(chances)


def with_heritage(model: Model, heritage: Heritage) -> Model:
    """The starter with one language's labels in use."""
    bundles = seen_nowhere(tags.feats for tags in heritage.tags if tags.feats)
    labels = model.vocabulary.labels | {"feats": bundles}
    return model.with_vocabulary(replace(model.vocabulary, labels=labels, heritage=heritage))


def _for_language(model: Model, file: Path) -> Model:
    stored = json.loads(file.read_bytes())
    return replace(
        with_heritage(model, description.heritage(stored["heritage"])),
        lemmatiser=description.lemmatiser(stored),
        calibration=description.calibration(stored["calibration"]),
    )
