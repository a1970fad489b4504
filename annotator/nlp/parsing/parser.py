"""A trained parser: load it, parse with it, save it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import opened, replacing
from annotator.nlp.parsing.labels import TAG_COLUMNS
from annotator.nlp.parsing.lexicon import Lexicon
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.prediction import Prediction
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.parsing.storage import read_model, write_model
from annotator.nlp.parsing.word_vectors import load_encoder
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Tree

_CHUNK_WORDS = 30_000  # read ahead, so that sentences of like length can share a batch


@dataclass(frozen=True, eq=False)
class Parser:
    model: Model
    tokeniser: Tokeniser
    learned: frozenset[str]  # the `text_hash` of everything that it or its ancestors trained on
    undertrained: bool = False  # its training ran out of time before it was usable; not saved

    @classmethod
    def load(cls, folder: Path | str) -> "Parser":
        """Read a model's folder, or a zip of it."""
        with opened(Path(folder)) as files:
            model, learned = read_model(files)
            return cls(model, Tokeniser.load(files), learned)

    def save(self, folder: Path | str) -> None:
        with replacing(Path(folder)) as files:
            write_model(self.model, self.learned, files)
            self.tokeniser.save(files)

    @property
    def encoder_name(self) -> str | None:
        return self.model.encoder.name if self.model.encoder else None

    @property
    def from_starter(self) -> bool:
        """Whether it is the starter, or descends from it."""
        return self.model.vocabulary.heritage is not None

    @property
    def is_starter(self) -> bool:
        return self.from_starter and not self.learned

    @property
    def columns(self) -> set[str]:
        """The CoNLL-U columns that it fills."""
        model = self.model
        tags = [*model.vocabulary.tags, *model.vocabulary.inherited_tags]
        filled = {name for name in TAG_COLUMNS if any(getattr(one, name) for one in tags)}
        filled |= {name for name, labels in model.vocabulary.labels.items() if any(labels.values())}
        filled |= {"lemma"} if model.has_lemmas or model.lexicon else set()
        return {"HEAD", "DEPREL"} | {name.upper() for name in filled}

    def knows(self, lowercase_form: str) -> bool:
        """Whether it or its ancestors trained on the word. The starter's data does not count."""
        return lowercase_form in self.model.vocabulary.forms

    def with_lexicon(self, lexicon: Lexicon) -> "Parser":
        """A parser that prefers the lexicon's tags and lemmas, in place of any that it had."""
        return replace(self, model=replace(self.model, lexicon=lexicon))

    def warm_up(self) -> None:
        """Load the encoder now, so that the first sentence does not wait for it."""
        if self.model.encoder:
            load_encoder(self.model.encoder)

    def parse(
        self,
        sentences: Iterable[Tree],
        *,
        keep: bool = False,
        several_roots: bool | None = None,
    ) -> Iterator[Proposal]:
        """Annotate sentences afresh, or with `keep` fill their blanks in the light of the rest.

        Unless `several_roots` says otherwise, trees have as many roots as in the training data.
        """
        for chunk in _given(sentences, keep):
            yield from self._prediction(several_roots).proposals(chunk, keep=keep)

    def annotate(
        self,
        sentences: Iterable[Tree],
        *,
        keep: bool = False,
        several_roots: bool | None = None,
    ) -> Iterator[Tree]:
        """The sentences that `parse` proposes, without the time that its guesses take."""
        for chunk in _given(sentences, keep):
            yield from self._prediction(several_roots).annotated(chunk, keep=keep)

    def parse_text(self, text: str) -> Iterator[Proposal]:
        return self.parse(self.tokeniser.split(text))

    def _prediction(self, several_roots: bool | None) -> Prediction:
        vocabulary = self.model.vocabulary
        if not vocabulary.relations_in_use:
            raise InputError("the starter knows only UD's labels; train it on this scheme first")
        several = vocabulary.several_roots if several_roots is None else several_roots
        if several not in self._predictions:
            self._predictions[several] = Prediction(self.model, several_roots=several)
        return self._predictions[several]

    @cached_property
    def _predictions(self) -> dict[bool, Prediction]:
        return {}


def _given(sentences: Iterable[Tree], keep: bool) -> Iterator[list[Tree]]:
    return in_chunks(sentences if keep else map(_bare, sentences), _CHUNK_WORDS)


def _bare(sentence: Tree) -> Tree:
    """An empty node goes with the old graph, unless it holds a mention of coreference."""
    if not any(token.is_empty_node and "Entity=" in token.misc for token in sentence.tokens):
        return sentence.without_annotation()
    words = sentence.without_annotation().words
    return sentence.with_words(words)


def in_chunks(sentences: Iterable[Tree], words: int) -> Iterator[list[Tree]]:
    """Runs of sentences that each end as soon as they hold `words` words."""
    chunk, size = [], 0
    for sentence in sentences:
        chunk.append(sentence)
        size += len(sentence.words)
        if size >= words:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
