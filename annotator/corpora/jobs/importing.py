"""The job that turns uploaded files into a corpus, whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from django.core.files.storage import default_storage
from django.utils.module_loading import import_string

from annotator.capabilities import optional_capabilities
from annotator.corpora.actions.housekeeping import discard_import
from annotator.corpora.actions.importing import CorpusWriter, clear_corpus, reveal_corpus
from annotator.corpora.models import Corpus, CorpusRole, CorpusState
from annotator.corpora.queries.datasets import load_trees, training_rows
from annotator.formats import read_any_format
from annotator.jobs.table import LeaseLost, Run
from annotator.learning.jobs.model_files import load_parser
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import in_chunks
from annotator.nlp.rawtext.documents import read_document
from annotator.nlp.rawtext.kind import is_raw_text
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.layout import CONLLU, Layout
from annotator.nlp.treebank.reading import Treebank, TreebankFile
from annotator.nlp.treebank.tree import Tree

_BATCH_WORDS = 3000
_CHECKED = 0.15  # the share of the job that the first reading takes


def import_corpus(run: Run) -> dict[str, int]:
    corpus = Corpus.objects.select_related("project").get(pk=run.job.payload["corpus"])
    if corpus.state == CorpusState.IMPORTING:
        try:
            _import(run, corpus)
        except LeaseLost:
            raise
        except Exception:
            run.renew()  # only the job's owner may clear up
            discard_import(corpus)
            _delete_files(run)
            raise
    _delete_files(run)
    return {"corpus": corpus.pk, "sentences": corpus.sentences.count()}


def _delete_files(run: Run) -> None:
    for name in run.job.payload["files"]:
        default_storage.delete(name)


def _import(run: Run, corpus: Corpus) -> None:
    upload = _Upload(run, corpus)
    contents = upload.check()
    clear_corpus(corpus)  # of what an earlier attempt wrote
    with run.fenced():
        corpus.store_layout(contents.layout)
        Corpus.objects.filter(pk=corpus.pk).update(frame_format=contents.format)
    writer = CorpusWriter(corpus)
    written = 0
    for name, file in upload.files():
        writer.start_file(name)
        for batch in in_chunks(file.treebank.sentences, _BATCH_WORDS):
            writer.write(batch, run.fenced())
            written += len(batch)
            run.progress(_CHECKED + (1 - _CHECKED) * written / contents.sentences)
    for capability in optional_capabilities():
        if capability.on_import:
            import_string(capability.on_import)(corpus, contents.definitions)
    with run.fenced():
        reveal_corpus(corpus)


@dataclass(frozen=True)
class _Contents:
    layout: Layout
    format: str  # empty unless all the files share one
    definitions: list[Any]  # what the files' headers define
    sentences: int


class _Upload:
    """A job's files. They are read twice, so a bad line is found before anything is written."""

    def __init__(self, run: Run, corpus: Corpus) -> None:
        self._run = run
        self._corpus = corpus
        self._files = list(zip(run.job.payload["names"], run.job.payload["files"], strict=True))
        self._encoding = run.job.payload["encoding"] or None
        self._tokenised: dict[str, list[Tree]] = {}

    def check(self) -> _Contents:
        layouts, formats, total = [], set(), 0
        defined: list[Any] = []
        for number, (name, file) in enumerate(self.files(), start=1):
            layouts.append(file.treebank.layout)
            if layouts[-1].columns != layouts[0].columns:
                raise InputError(
                    f"{name}: its columns differ from the first file's; upload it by itself"
                )
            formats.add(file.format)
            defined += file.definitions
            total += sum(1 for _ in file.treebank.sentences)
            self._run.progress(_CHECKED * number / len(self._files))
        shared_format = formats.pop() if len(formats) == 1 else ""
        return _Contents(layouts[0], shared_format, defined, total)

    def files(self) -> Iterator[tuple[str, TreebankFile]]:
        for name, stored in self._files:
            with default_storage.open(stored) as stream:
                if not is_raw_text(stream, name, self._encoding):
                    yield name, read_any_format(stream, name, self._encoding)
                    continue
                if stored not in self._tokenised:
                    text = read_document(stream, name, self._encoding)
                    self._tokenised[stored] = self._tokenise(text, name)
                yield name, TreebankFile(Treebank(CONLLU, iter(self._tokenised[stored])))

    def _tokenise(self, text: str, name: str) -> list[Tree]:
        if self._corpus.role != CorpusRole.CORRECT:
            raise InputError(
                f"{name}: raw text has no trees to train or score on; upload it as text to correct"
            )
        before = sum(map(len, self._tokenised.values()))
        split = self._tokeniser.split(text, legal=self._corpus.project.legal_sentence_ends)
        first, *rest = (
            tree.with_sent_id(f"c{self._corpus.pk}-s{number}")
            for number, tree in enumerate(split, start=before + 1)
        )
        title = f"# newdoc id = {'_'.join(PurePath(name).stem.split())}"
        return [replace(first, comments=(title, *first.comments)), *rest]

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        """The serving model's, or else one from what few sentences are approved."""
        project = self._run.project
        if project.serving:
            return load_parser(project.serving).tokeniser
        approved = load_trees(row.revision for row in training_rows(project))
        return Tokeniser.train(approved) if approved else Tokeniser()
