"""Trains the starter on treebanks of many languages, and writes its folder."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import repeat
from pathlib import Path

import torch

from annotator.nlp.model_folder import replacing
from annotator.nlp.parsing import description
from annotator.nlp.parsing.adapter_training import adapted, lessons
from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.edit_scripts import EditScripts
from annotator.nlp.parsing.encoders import STARTER_ENCODER, find_encoder
from annotator.nlp.parsing.examples import Example, Numbering
from annotator.nlp.parsing.features import IN_MULTIWORD, ROOT, language_feature, short_features
from annotator.nlp.parsing.fitting import Fitting
from annotator.nlp.parsing.heritage import Heritage
from annotator.nlp.parsing.labels import OPEN, Tags, base_of, given_tags, parts_of
from annotator.nlp.parsing.lemmas import Lemmatiser, lemma_counts
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.recipes import adapter_recipe, starter_recipe
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.starter import with_heritage
from annotator.nlp.parsing.starter_files import LANGUAGES
from annotator.nlp.parsing.storage import write_model
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import Vocabulary, seen_nowhere
from annotator.nlp.parsing.word_vectors import word_vectors
from annotator.nlp.treebank.tree import BLANK, Token, Tree

SHAPE = Shape(embedding=96, hidden=160, layers=3, arc=160, relation=128, residual=True)
_MOST_FEATURES = 12_000
_LEAST_FEATURE_COUNT = 10
_HELD_OUT = 40  # one sentence in so many calibrates confidence, and does not train
_CALIBRATION_WEIGHT = 300  # in words: of all languages beside one's own, and beside a project's
_LEAST_FEATURES_SHARE = 0.02  # of a treebank's words; with fewer, it does not annotate features

Treebanks = Mapping[str, Sequence[Tree]]  # by language


@dataclass(frozen=True)
class Starter:
    general: Model  # for any language
    languages: dict[str, Model]

    def save(self, folder: Path) -> None:
        with replacing(folder) as files:
            write_model(self.general, frozenset(), files, torch.float16)
        (folder / LANGUAGES).mkdir(exist_ok=True)
        for stale in (folder / LANGUAGES).glob("*.json"):
            stale.unlink()
        for language, model in self.languages.items():
            assert model.vocabulary.heritage
            stored = {
                "heritage": description.of_heritage(model.vocabulary.heritage),
                "calibration": asdict(model.calibration),
                **description.of_lemmatiser(model.lemmatiser),
            }
            text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
            (folder / LANGUAGES / f"{language}.json").write_text(text, "utf-8")


def held_out(sentences: Sequence[Tree]) -> Sequence[Tree]:
    return sentences[::_HELD_OUT]


def train_network(
    treebanks: Treebanks, epochs: float, run: Run, start: Shape | Model = SHAPE
) -> Model:
    """One network for all the treebanks, over the encoder as it is."""
    encoder = find_encoder(STARTER_ENCODER)
    vocabulary = _vocabulary(treebanks)
    examples: list[Example] = []
    for numbering, sentences in _to_learn(vocabulary, treebanks, run.stage(0, 0.2)):
        examples += map(
            numbering.example, sentences, word_vectors(encoder, sentences), repeat(True)
        )
    if isinstance(start, Model):
        model = replace(start.with_vocabulary(vocabulary), encoder=encoder)
    else:
        network = Network(replace(start, encoder_width=encoder.width), vocabulary)
        model = Model(vocabulary, network.to(best_device()), Lemmatiser(), Calibration(), encoder)
        model.standardise_vectors(run.shuffled(examples)[:2000])
    recipe = starter_recipe(sum(map(len, examples)), epochs)
    Fitting(model, recipe, run.stage(0.2, 1)).fit(repeat(examples))
    return model


def adapt_encoder(trained: Model, treebanks: Treebanks, epochs: float, run: Run) -> Model:
    """Go on training the network, and with it adapters for the encoder."""
    assert trained.encoder
    examples: list[Example] = []
    for numbering, sentences in _to_learn(trained.vocabulary, treebanks, run.stage(0, 0.1)):
        examples += lessons(trained.encoder, numbering, sentences)
    recipe = adapter_recipe(sum(map(len, examples)), epochs)
    return adapted(trained, examples, recipe, run.stage(0.1, 1))


def _to_learn(
    vocabulary: Vocabulary, treebanks: Treebanks, run: Run
) -> Iterator[tuple[Numbering, list[Tree]]]:
    """Each treebank trains only the outputs for labels that it uses."""
    for number, (language, sentences) in enumerate(treebanks.items(), start=1):
        heritage = _heritage(vocabulary, language, sentences)
        kept = [one for index, one in enumerate(sentences) if index % _HELD_OUT]
        yield Numbering(replace(vocabulary, heritage=heritage)), kept
        run.progress(number / len(treebanks))


def with_tables(trained: Model, treebanks: Treebanks) -> Starter:
    """Add each language's labels, edits for lemmas and calibration to a trained network."""
    vocabulary = trained.vocabulary
    general = with_heritage(trained, _general_heritage(vocabulary, treebanks))
    unseen = [_universal(one) for sentences in treebanks.values() for one in held_out(sentences)]
    general = replace(general, calibration=Calibration())
    general = _lightly(general.calibrated(general.examples(unseen, annotated=True)))
    languages = {}
    for language, sentences in treebanks.items():
        model = with_heritage(general, _heritage(vocabulary, language, sentences))
        model = _lightly(model.calibrated(model.examples(held_out(sentences), annotated=True)))
        scripts = EditScripts.learned(counts) if (counts := lemma_counts(sentences)) else None
        languages[language] = replace(model, lemmatiser=Lemmatiser(inherited=scripts))
    return Starter(general, languages)


def _lightly(model: Model) -> Model:
    return replace(model, calibration=replace(model.calibration, words=_CALIBRATION_WEIGHT))


def _vocabulary(treebanks: Treebanks) -> Vocabulary:
    """Of spelling, only frequent shapes and short affixes: no words."""
    words = list(_words(treebanks.values()))
    counts: Counter[str] = Counter()
    for form, count in Counter(word.form for word in words).items():
        for feature in short_features(form):
            counts[feature] += count
    frequent = {
        one: n for one, n in counts.most_common(_MOST_FEATURES) if n >= _LEAST_FEATURE_COUNT
    }
    marks = dict.fromkeys([ROOT, IN_MULTIWORD, *map(language_feature, treebanks)], len(words))
    relations = {name for word in words for name in (word.deprel, base_of(word.deprel))}
    labels = Vocabulary().labels | {
        "upos": seen_nowhere(sorted({word.upos for word in words} - {BLANK})),
        "deprel": seen_nowhere(sorted(relations - {BLANK})),
    }
    parts = sorted({part for feats in {word.feats for word in words} for part in parts_of(feats)})
    return Vocabulary(marks | frequent, labels, parts=tuple(parts))


def _heritage(vocabulary: Vocabulary, language: str, sentences: Sequence[Tree]) -> Heritage:
    """The language's own labels, and once each the universal ones that its treebank lacks."""
    words = list(_words([sentences]))
    relations = Counter(word.deprel for word in words if word.deprel != BLANK)
    bases = set(map(base_of, relations))
    relations.update(base for base in vocabulary.label_numbers["bases"] if base not in bases)
    has_features = sum(word.feats != BLANK for word in words) > _LEAST_FEATURES_SHARE * len(words)
    tags = Counter(
        Tags(upos, OPEN, (feats or BLANK) if has_features else OPEN)
        for sentence in sentences
        for upos, _, feats in given_tags(sentence)
        if upos and (feats or not has_features or upos == "PUNCT")
    )
    seen = {one.upos for one in tags}
    tags.update(Tags(upos, OPEN, OPEN) for upos in vocabulary.labels["upos"] if upos not in seen)
    return Heritage(language, len(vocabulary.features), dict(relations), dict(tags))


def _general_heritage(vocabulary: Vocabulary, treebanks: Treebanks) -> Heritage:
    words = list(_words(treebanks.values()))
    relations = Counter(base_of(word.deprel) for word in words if word.deprel != BLANK)
    tags = Counter(Tags(word.upos, OPEN, OPEN) for word in words if word.upos != BLANK)
    return Heritage(None, len(vocabulary.features), dict(relations), dict(tags))


def _universal(sentence: Tree) -> Tree:
    return sentence.with_words(one._replace(deprel=base_of(one.deprel)) for one in sentence.words)


def _words(treebanks: Iterable[Sequence[Tree]]) -> Iterable[Token]:
    return (word for sentences in treebanks for sentence in sentences for word in sentence.words)
