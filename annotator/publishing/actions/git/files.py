"""Gives each file in a commit its corpus: a new one, or the one it had under another name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath

from django.conf import settings

from annotator.accounts.models import User
from annotator.batches.actions.batches import Pace
from annotator.corpora.actions.corpora import change_corpus
from annotator.corpora.actions.domains import domain_named
from annotator.corpora.actions.housekeeping import discard_import
from annotator.corpora.actions.importing import CorpusWriter, reveal_corpus
from annotator.corpora.models import Corpus, CorpusRole, CorpusState, Sentence
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.files import TreebankInGit, role_in_name
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.reading import read_sentence
from annotator.publishing.models import Repository, SyncedFile, SyncedSentence
from annotator.publishing.queries.git_passages import Passage, passages

_SENTENCES_A_WRITE = 150


@dataclass
class Checkout:
    """A commit's readable files, and the corpora that take part in the sync."""

    repository: Repository
    files: dict[str, TreebankInGit] = field(default_factory=dict)
    paths: dict[int, str] = field(default_factory=dict)  # by corpus; the file may be gone
    has_unreadable: bool = False
    notices: list[str] = field(default_factory=list)
    imported: int = 0  # sentences

    def passages(self) -> list[Passage]:
        return passages(self.repository, self.files, self.paths)


def check_out(
    repository: Repository, contents: Mapping[str, bytes], user: User, pace: Pace
) -> Checkout:
    for unfinished in repository.files.filter(corpus__state=CorpusState.IMPORTING):
        discard_import(unfinished.corpus)
    synced = {file.path: file for file in repository.files.select_related("corpus")}
    deleted = {path for path, file in synced.items() if file.corpus.state != CorpusState.READY}
    checkout = Checkout(repository)
    known = set(repository.sentences.values_list("base", flat=True))
    for path, data in contents.items():
        try:
            if len(data) > settings.MAX_UPLOAD_BYTES:
                raise InputError(f"{path}: it is larger than an upload may be.")
            if path not in deleted:
                checkout.files[path] = TreebankInGit(path, data, known)
        except InputError as error:
            checkout.has_unreadable = True
            checkout.notices.append(f"{error}\nThis file waits until it is mended in git.")
    for path, file in synced.items():
        if path not in deleted and (path in checkout.files or path not in contents):
            checkout.paths[file.corpus_id] = path
    if new := [path for path in checkout.files if path not in synced]:
        _place_new_files(checkout, new, user, pace)
    _link_new_sentences(checkout, pace)
    if not contents:
        checkout.notices.append("This branch has no .conllu file.")
    return checkout


def _place_new_files(checkout: Checkout, new: list[str], user: User, pace: Pace) -> None:
    sources: dict[str, Counter[int]] = {path: Counter() for path in new}
    for passage in checkout.passages():
        for spot in passage.matches:
            if spot.path in sources and passage.sentences:
                sources[spot.path][passage.sentences[0].corpus] += 1
    for path in new:
        file = checkout.files[path]
        vanished = (
            pk for pk, _ in sources[path].most_common() if checkout.paths[pk] not in checkout.files
        )
        source = next(vanished, None)
        if source and 2 * sources[path][source] > len(file.blocks):
            corpus = _rename(checkout, source, path, pace)
        elif not sources[path] and (uploaded := _uploaded_before(checkout.repository, path)):
            with pace.fenced():
                corpus = checkout.repository.files.create(corpus=uploaded, path=path).corpus
        else:  # sentences that come from other files are moved, with their history, by the pull
            corpus = _import(checkout, file, user, pace, is_empty=bool(sources[path]))
        checkout.paths[corpus.pk] = path


def _name_of(path: str) -> str:
    return PurePosixPath(path).stem[:200]


def _rename(checkout: Checkout, corpus_id: int, path: str, pace: Pace) -> Corpus:
    corpus, old = Corpus.objects.get(pk=corpus_id), checkout.paths[corpus_id]
    name = _name_of(path) if corpus.name == _name_of(old) else corpus.name
    new_role = role_in_name(path) if role_in_name(path) != role_in_name(old) else None
    change_corpus(corpus, name=name, domain=corpus.domain.name, role=new_role or corpus.role)
    with pace.fenced():
        SyncedFile.objects.filter(corpus=corpus).update(path=path)
    checkout.notices.append(f"{old} is now {path}.")
    return corpus


def _uploaded_before(repository: Repository, path: str) -> Corpus | None:
    """A corpus of the file's name is taken for that file, so that its text is not there twice."""
    unlinked = repository.project.corpora.ready().filter(synced_file=None, name=_name_of(path))
    return next((each for each in unlinked if each.layout.columns == CONLLU.columns), None)


def _import(
    checkout: Checkout, file: TreebankInGit, user: User, pace: Pace, *, is_empty: bool
) -> Corpus:
    repository, project = checkout.repository, checkout.repository.project
    with pace.fenced():
        corpus = project.corpora.create(
            name=_name_of(file.path),
            domain=domain_named(project, ""),
            role=role_in_name(file.path) or CorpusRole.CORRECT,
            uploader=user,
            state=CorpusState.READY if is_empty or not file.blocks else CorpusState.IMPORTING,
        )
        repository.files.create(corpus=corpus, path=file.path)
    if corpus.state == CorpusState.READY:
        return corpus
    writer = CorpusWriter(corpus)
    writer.start_file(file.path)
    for start in range(0, len(file.blocks), _SENTENCES_A_WRITE):
        blocks = file.blocks[start : start + _SENTENCES_A_WRITE]
        writer.write([read_sentence(block.text) for block in blocks], pace.fenced())
        pace.progress(start / len(file.blocks))
    ids = corpus.sentences.order_by("position").values_list("pk", flat=True)
    pairs = zip(ids, file.blocks, strict=True)
    _store(
        (
            SyncedSentence(repository=repository, sentence_id=pk, base=block.text)
            for pk, block in pairs
        ),
        pace,
    )
    with pace.fenced():
        reveal_corpus(corpus)
    checkout.imported += len(file.blocks)
    return corpus


def _link_new_sentences(checkout: Checkout, pace: Pace) -> None:
    """Those that were added or split off here. The branch does not have them yet."""
    unlinked = Sentence.objects.included().filter(corpus__in=checkout.paths, synced=None)
    ids = list(unlinked.values_list("pk", flat=True))
    _store((SyncedSentence(repository=checkout.repository, sentence_id=pk) for pk in ids), pace)


def _store(links: Iterator[SyncedSentence], pace: Pace) -> None:
    while some := list(islice(links, 4 * _SENTENCES_A_WRITE)):
        with pace.fenced():
            SyncedSentence.objects.bulk_create(some)
