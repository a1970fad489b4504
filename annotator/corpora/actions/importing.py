"""Writes an upload's sentences into its hidden corpus, some at a time, and then reveals it."""

from contextlib import AbstractContextManager

from django.db.models import Case, Count, Max, OuterRef, Subquery, When

from annotator.accounts.models import Project
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.history import (
    apply_state,
    flag_for,
    insert_tokens,
    new_revision,
    soundness_of,
)
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed, request_resplitting
from annotator.corpora.models import (
    Corpus,
    CorpusState,
    Document,
    Revision,
    RevisionKind,
    Sentence,
    Status,
)
from annotator.corpora.queries.checking import repeated_id_message
from annotator.corpora.state import Settings, State, settled_split
from annotator.db.bulk import insert_objects
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.structure import find_problems
from annotator.nlp.treebank.tree import Tree


class CorpusWriter:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._no_history = State(Settings(corpus.role, corpus.project.require_review))
        self._position = 0
        self._sent_ids: set[str] = set()
        self._file_name = self._tokenised_by = ""
        self._document: Document | None = None

    def start_file(self, name: str, tokenised_by: str = "") -> None:
        """`tokenised_by` is the edition of the tokeniser that splits it, if it is raw text."""
        self._file_name, self._document, self._tokenised_by = name, None, tokenised_by

    def write(self, trees: list[Tree], transaction: AbstractContextManager[None]) -> None:
        """The rows are made before the transaction begins, so that others can save meanwhile."""
        rows, revisions = zip(*map(self._sentence, trees), strict=True)
        written = self._corpus.sentences.filter(position__gte=rows[0].position)
        first_revision = Subquery(Revision.objects.filter(sentence=OuterRef("pk")).values("pk"))
        with transaction:
            for row, tree in zip(rows, trees, strict=True):
                row.document_id = self._document_of(tree, row.text_hash).pk
            insert_objects(rows)
            ids = list(written.order_by("position").values_list("pk", flat=True))
            for revision, pk in zip(revisions, ids, strict=True):
                revision.sentence_id = pk
            insert_objects(revisions)
            approved = Case(When(status=Status.APPROVED, then=first_revision))
            written.update(revision=first_revision, approved=approved)
            insert_tokens(zip(ids, trees, strict=True))

    def _sentence(self, tree: Tree) -> tuple[Sentence, Revision]:
        """What `history.record` would store for an upload, without its queries."""
        corpus = self._corpus
        self._position += 1
        row = Sentence(project_id=corpus.project_id, corpus_id=corpus.pk, position=self._position)
        row.describe(tree)
        row.tokenised_by = self._tokenised_by
        problems = find_problems(tree, several_roots=corpus.has_own_labels)
        revision = new_revision(
            corpus,
            RevisionKind.UPLOAD,
            tree,
            version=1,
            author_id=corpus.uploader_id,
            soundness=soundness_of(tree, problems),
        )
        state = self._no_history.after(revision)
        apply_state(row, state)
        revision.status, row.flag = state.status, flag_for(problems, state)
        if split := settled_split({}, corpus.role):
            row.split, row.split_settled = split, True
        if row.sent_id and row.sent_id in self._sent_ids:
            row.flag = row.flag or repeated_id_message(row.sent_id)
        if not self._tokenised_by:  # those IDs are ours, and cannot repeat
            self._sent_ids.add(row.sent_id)
        return row, revision

    def _document_of(self, tree: Tree, text_hash: str) -> Document:
        name = tree.new_document
        if self._document is None or name is not None:
            documents = self._corpus.documents
            self._document = documents.create(name=name or self._file_name, text_hash=text_hash)
        return self._document


def reveal_corpus(corpus: Corpus) -> None:
    """Call it inside a transaction."""
    written = corpus.sentences.aggregate(count=Count("pk"), last=Max("position"))
    if written["count"] != written["last"]:  # a worker that lost its lease was still clearing up
        raise InputError("The import was interrupted. Upload the file again.")
    corpus.state = CorpusState.READY
    corpus.save(update_fields=["state"])
    plan_splits(corpus.project)
    plan_doubles(corpus.project)
    if Project.objects.filter(pk=corpus.project_id, deleted=None).exists():
        data_changed(corpus.project)
        request_resplitting(corpus.project)  # a model may have been trained meanwhile


def clear_corpus(corpus: Corpus) -> None:
    """Delete what an unfinished import wrote, in transactions short enough for others to save."""
    assert corpus.state == CorpusState.IMPORTING
    while batch := list(corpus.sentences.values_list("pk", flat=True)[:200]):
        Sentence.objects.filter(pk__in=batch, corpus__state=CorpusState.IMPORTING).delete()
        corpus.refresh_from_db(fields=["state"])
        if corpus.state != CorpusState.IMPORTING:
            return
    corpus.documents.filter(corpus__state=CorpusState.IMPORTING).delete()
