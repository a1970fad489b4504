"""The starter: a parser that ships in the package, and needs no data of a project's own."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from annotator.nlp.model_folder import opened
from annotator.nlp.parsing import description
from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.parsing.heritage import Heritage
from annotator.nlp.parsing.labels import base_of
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.starter_files import LANGUAGES, starter_folder, starter_language
from annotator.nlp.parsing.storage import read_model
from annotator.nlp.parsing.vocabulary import seen_nowhere
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import BLANK, Tree

_SAMPLE_WORDS = 400
_NOISE_CONFIDENCE = 0.4
_FAR_ACCURACY = 0.45  # of heads with their relations
_DOUBT_WORDS = 3  # counted as right, so that one hard sentence does not decide


def load_starter(language: str | None = None, *, ud: bool = True) -> Parser:
    """It gives UPOS, heads and relations; in its own languages, subtypes, features and lemmas too.

    Unless the scheme is `ud`, it has no labels to propose until it is trained.
    """
    with opened(starter_folder()) as folder:
        model, _ = read_model(folder)
        if known := starter_language(language):
            model = _for_language(model, folder / LANGUAGES / f"{known}.json")
        elif language:
            model = replace(model, calibration=model.calibration.softened())
    if not ud:
        assert model.vocabulary.heritage
        model = with_heritage(model, model.vocabulary.heritage.outside_ud())
    return Parser(model, Tokeniser(language or "", STARTER_ENCODER), frozenset())


def is_noise(parser: Parser, sentences: Iterable[Tree]) -> bool:
    """Whether the parser is so unsure of the first few that its proposals would not help."""
    sample = next(in_chunks(sentences, _SAMPLE_WORDS), [])
    chances = [guess.confidence for one in parser.parse(sample) for guess in one.guesses]
    return sum(chances) < _NOISE_CONFIDENCE * len(chances)


def starting_model(language: str | None, ud: bool, sentences: Sequence[Tree]) -> Model:
    """The starter as the point from which to learn the sentences, which are in random order."""
    starter = load_starter(starter_language(language))
    heritage = starter.model.vocabulary.heritage
    assert heritage
    heritage = replace(heritage if ud else heritage.outside_ud(), far=_is_far(starter, sentences))
    return with_heritage(starter.model, heritage)


def _is_far(starter: Parser, sentences: Sequence[Tree]) -> bool:
    """Judged on whole trees only, because single words are annotated where they are hard."""
    whole = (one for one in sentences if all(word.head != BLANK for word in one.words))
    sample = next(in_chunks(whole, _SAMPLE_WORDS), [])
    right = [
        (word.head, base_of(word.deprel)) == (found.head, base_of(found.deprel))
        for gold, parsed in zip(sample, starter.annotate(sample), strict=True)
        for word, found in zip(gold.words, parsed.words, strict=True)
    ]
    return sum(right) + _DOUBT_WORDS < _FAR_ACCURACY * len(right)


def with_heritage(model: Model, heritage: Heritage) -> Model:
    """The starter with one language's labels in use."""
    bundles = seen_nowhere(tags.feats for tags in heritage.tags if tags.feats)
    labels = model.vocabulary.labels | {"feats": bundles}
    return model.with_vocabulary(replace(model.vocabulary, labels=labels, heritage=heritage))


def _for_language(model: Model, file: Path) -> Model:
    stored = json.loads(file.read_bytes())
    heritage = description.heritage(stored["heritage"])
    if scripts := description.lemmatiser(stored).inherited:
        bundles = defaultdict(list)
        for tags in sorted(heritage.tags, key=lambda one: -heritage.tags[one]):
            bundles[tags.upos].append(tags.feats or BLANK)
        scripts = replace(scripts, bundles=dict(bundles))
    return replace(
        with_heritage(model, heritage),
        lemmatiser=Lemmatiser(inherited=scripts),
        calibration=description.calibration(stored["calibration"]),
    )
