"""The job that turns uploaded files into a corpus, whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import PurePath
from time import monotonic
from typing import IO, Any

from django.core.files.storage import default_storage
from django.utils.module_loading import import_string

from annotator.capabilities import optional_capabilities
from annotator.corpora.actions.housekeeping import discard_import
from annotator.corpora.actions.importing import CorpusWriter, clear_corpus, reveal_corpus
from annotator.corpora.models import Corpus, CorpusRole, CorpusState
from annotator.corpora.queries.datasets import load_trees, training_rows
from annotator.formats import TEXT_FORMATS, assumed_format, read_any_format
from annotator.jobs.running import runner
from annotator.jobs.table import LeaseLost, Run
from annotator.learning.jobs.model_files import load_parser
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import in_chunks
from annotator.nlp.rawtext.reading import read_sentences
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.layout import CONLLU, Layout
from annotator.nlp.treebank.reading import TreebankFile, check_size
from annotator.nlp.treebank.tree import Tree

TURN_SECONDS = 3.0  # after this long, an import lets waiting jobs run
_CHUNK_WORDS = 3000  # written in one transaction
_CHECKED = 0.15  # the share of the job that the first reading takes


def import_corpus(run: Run) -> dict[str, int]:
    corpus = Corpus.objects.select_related("project").get(pk=run.job.payload["corpus"])
    if corpus.state == CorpusState.IMPORTING:
        try:
            _Import(run, corpus).do()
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


@dataclass(frozen=True)
class _File:
    """What the first reading of a file found."""

    name: str
    stored: str
    size: int  # in bytes for raw text, and in characters of text for a treebank
    text_format: str = ""  # empty for a treebank
    layout: Layout = CONLLU
    frame_format: str = ""
    definitions: tuple[Any, ...] = ()  # what its header defines


class _Import:
    """Treebanks are read twice, so that a bad line is found before anything is written."""

    def __init__(self, run: Run, corpus: Corpus) -> None:
        self._run = run
        self._corpus = corpus
        self._encoding = run.job.payload["encoding"] or None
        self._format = run.job.payload.get("format", "")
        self._numbers = count(1)
        self._turn_began = monotonic()

    def do(self) -> None:
        run, corpus = self._run, self._corpus
        files = self._checked_files()
        clear_corpus(corpus)  # of what an earlier attempt wrote
        formats = {file.frame_format for file in files}
        with run.fenced():
            corpus.store_layout(files[0].layout)
            Corpus.objects.filter(pk=corpus.pk).update(
                frame_format=formats.pop() if len(formats) == 1 else "",
                by_line=self._format == "lines",
            )
        self._write(files)
        definitions = [each for file in files for each in file.definitions]
        for capability in optional_capabilities():
            if capability.on_import:
                import_string(capability.on_import)(corpus, definitions)
        with run.fenced():
            reveal_corpus(corpus)

    def _checked_files(self) -> list[_File]:
        names = self._run.job.payload["names"]
        files: list[_File] = []
        for name, stored in zip(names, self._run.job.payload["files"], strict=True):
            with default_storage.open(stored) as stream:
                files.append(
                    self._checked(stream, name, stored, _CHECKED * len(files) / len(names))
                )
            if files[-1].layout.columns != files[0].layout.columns:
                raise InputError(
                    f"{name}: its columns differ from the first file's; upload it by itself"
                )
        return files

    def _checked(self, stream: IO[bytes], name: str, stored: str, progress: float) -> _File:
        self._report(progress)
        file_format = self._format or assumed_format(stream, name, self._encoding)
        if file_format in TEXT_FORMATS:
            if self._corpus.role != CorpusRole.CORRECT:
                raise InputError(
                    f"{name}: raw text has no trees to train or score on; "
                    "upload it as text to correct"
                )
            return _File(name, stored, default_storage.size(stored), file_format)
        read, size = self._treebank(stream, name), 0
        for chunk in in_chunks(read.treebank.sentences, _CHUNK_WORDS):
            for tree in chunk:
                check_size(tree, name)
            size += _characters(chunk)
            self._report(progress)
        layout = read.treebank.layout
        return _File(name, stored, size, "", layout, read.format, tuple(read.definitions))

    def _write(self, files: list[_File]) -> None:
        writer = CorpusWriter(self._corpus)
        done, total = 0, sum(file.size for file in files) or 1
        for file in files:
            written = 0
            is_split_here = file.text_format in ("text", "lines")
            writer.start_file(file.name, self._tokeniser.edition if is_split_here else "")
            with default_storage.open(file.stored) as stream:
                for chunk in in_chunks(self._sentences(stream, file), _CHUNK_WORDS):
                    writer.write(chunk, self._run.fenced())
                    written = min(written + _characters(chunk), file.size)
                    self._report(_CHECKED + (1 - _CHECKED) * (done + written) / total)
            done += file.size

    def _report(self, progress: float) -> None:
        self._run.progress(progress)
        if monotonic() - self._turn_began >= TURN_SECONDS:
            runner.give_way(self._run)
            self._turn_began = monotonic()

    def _treebank(self, stream: IO[bytes], name: str) -> TreebankFile:
        return read_any_format(stream, name, self._encoding, self._format)

    def _sentences(self, stream: IO[bytes], file: _File) -> Iterator[Tree]:
        if not file.text_format:
            yield from self._treebank(stream, file.name).treebank.sentences
            return
        legal = self._corpus.project.legal_sentence_ends
        title: tuple[str, ...] = (f"# newdoc id = {'_'.join(PurePath(file.name).stem.split())}",)
        for tree in read_sentences(
            stream, file.name, self._encoding, file.text_format, self._tokeniser, legal=legal
        ):
            named = tree.with_sent_id(f"c{self._corpus.pk}-s{next(self._numbers)}")
            yield replace(named, comments=(*title, *named.comments))
            title = ()

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        """The serving model's, or else one that learns from the few approved sentences."""
        project = self._run.project
        if project.serving:
            return load_parser(project.serving).tokeniser
        approved = load_trees(row.revision for row in training_rows(project))
        return Tokeniser(project.language).updated(approved, ())


def _characters(trees: list[Tree]) -> int:
    return sum(len(word.form) + 1 for tree in trees for word in tree.words)
