"""A trained parser: load it, parse with it, save it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from annotator.nlp.model_folder import opened, replacing
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.prediction import Prediction
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.parsing.storage import read_model, write_model
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Tree

_CHUNK_WORDS = 10_000  # read ahead, so that sentences of like length can share a batch


@dataclass(frozen=True, eq=False)
class Parser:
    model: Model
    tokeniser: Tokeniser
    learned: frozenset[str]  # the `text_hash` of everything that it or its ancestors trained on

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
        return self.model.encoder_name

    @property
    def columns(self) -> set[str]:
        """The CoNLL-U columns that it fills."""
        learned = {**self.model.vocabulary.labels, "lemma": self.model.lemmatiser.counts}
        return {"HEAD"} | {column.upper() for column, values in learned.items() if values}

    def knows(self, lowercase_form: str) -> bool:
        """Whether it or its ancestors trained on the word."""
        return lowercase_form in self.model.vocabulary.forms

    def parse(
        self,
        sentences: Iterable[Tree],
        *,
        keep: bool = False,
        several_roots: bool | None = None,
    ) -> Iterator[Proposal]:
        """Annotate sentences afresh, or with `keep` fill only their blanks.

        Unless `several_roots` says otherwise, trees have as many roots as in the training data.
        """
        if several_roots is None:
            several_roots = self.model.vocabulary.several_roots
        prediction = Prediction(self.model, several_roots=several_roots)
        for chunk in in_chunks(sentences, _CHUNK_WORDS):
            given = chunk if keep else [sentence.without_annotation() for sentence in chunk]
            yield from prediction.proposals(given)

    def parse_text(self, text: str) -> Iterator[Proposal]:
        return self.parse(self.tokeniser.split(text))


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
