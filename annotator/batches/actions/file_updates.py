"""Saves the changes that a person chose in a preview. Each has history, and none overwrites."""

from django.db import transaction
from django.db.models import F

from annotator.accounts.models import User
from annotator.batches.models import WORKBOOK_NOTE, Change, Outcome, Preview, PreviewState
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.history import (
    StaleVersion,
    add_revision,
    claim_version,
    record_edit,
    replace_tokens,
)
from annotator.corpora.actions.importing import arrival_status
from annotator.corpora.actions.splits import plan_splits, settle_split
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus, CorpusRole, RevisionKind, Sentence, Status
from annotator.corpora.queries.checking import structural_problems
from annotator.db.locking import locked
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.treebank.layout import filled_columns
from annotator.nlp.treebank.structure import Severity, blocking
from annotator.nlp.treebank.tree import Tree


def save_changes(preview: Preview, changes: list[Change], author: User, approve: bool) -> None:
    """Call it inside a transaction."""
    # Positions shift, so this takes turns with splits and merges.
    corpus = locked(Corpus, preview.corpus_id)
    for change in changes:
        try:
            with transaction.atomic():
                if change.sentence:
                    _replace(change.sentence, change, author, approve)
                else:
                    change.sentence = _add(corpus, change, author)
            change.outcome = Outcome.SAVED
        except StaleVersion:
            change.outcome = Outcome.OVERTAKEN
        change.save(update_fields=["outcome", "sentence"])
    data_changed(corpus.project)


def finish_saving(preview: Preview) -> None:
    preview.state = PreviewState.APPLIED
    preview.save(update_fields=["state"])
    plan_splits(preview.corpus.project)
    plan_doubles(preview.corpus.project)


def _replace(sentence: Sentence, change: Change, author: User, approve: bool) -> None:
    claim_version(sentence, change.version)
    if sentence.annotators > 1:
        raise StaleVersion(sentence)
    tree, is_audited = change.tree, change.preview.audit_id is not None
    problems = structural_problems(sentence, tree)
    is_whole = not blocking(problems, approving=True)
    sentence.warnings = None
    if not (is_whole or is_audited or sentence.edited):
        _arrive(sentence, tree, author, _note(change.preview))
        return
    if sentence.words_hash != tree.words_hash:
        sentence.prediction = sentence.doubt = None  # they were for other words
    is_data = sentence.corpus.role != CorpusRole.CORRECT and not sentence.edited
    was_approved = sentence.status in (Status.APPROVED, Status.REVIEWED)
    kind = RevisionKind.DRAFT
    if is_whole and (approve or is_audited or is_data or was_approved):
        kind = RevisionKind.APPROVAL
        settle_split(sentence, tree)
    record_edit(sentence, tree, kind, author, problems, note=_note(change.preview))


def _note(preview: Preview) -> str:
    return WORKBOOK_NOTE if preview.audit_id else f"From {preview.file_name}"


def _arrive(sentence: Sentence, tree: Tree, author: User, note: str) -> None:
    """As in an upload, so that the parser still fills its blanks."""
    corpus = sentence.corpus
    problems = structural_problems(sentence, tree)
    sentence.status = arrival_status(corpus.role, tree, problems)
    if sentence.status == Status.NEW:
        problems = [problem for problem in problems if problem.severity != Severity.INCOMPLETE]
    sentence.flag = problems[0].message if problems else ""
    sentence.prediction = sentence.doubt = None
    sentence.describe(tree)
    revision = add_revision(sentence, tree, RevisionKind.UPLOAD, author, note=note)
    if sentence.status == Status.APPROVED:
        Sentence.objects.filter(pk=sentence.pk).update(approved=revision)
    replace_tokens([(sentence.pk, tree)])
    corpus.refresh_from_db()
    corpus.store_layout(corpus.layout.with_columns(filled_columns(tree.tokens)))


def _add(corpus: Corpus, change: Change, author: User) -> Sentence:
    tree, previous = change.tree, _previous(change)
    position = previous.position + 1 if previous else 1
    corpus.sentences.filter(position__gte=position).update(position=F("position") + 1)
    document = previous.document if previous else corpus.documents.earliest("pk")
    if (name := tree.new_document) is not None:
        name = name or change.preview.file_name
        document = corpus.documents.create(name=name, text_hash=tree.text_hash)
    sentence = Sentence(project=corpus.project, corpus=corpus, document=document, position=position)
    if corpus.role != CorpusRole.CORRECT:
        sentence.split, sentence.split_settled = corpus.role, True
    sentence.describe(tree)
    sentence.save()
    _arrive(sentence, tree, author, _note(change.preview))
    return sentence


def _previous(change: Change) -> Sentence | None:
    """The last of the sentences already added at this place, or else the one before the place."""
    added = change.preview.changes.filter(kind=Kind.ADDED, outcome=Outcome.SAVED, pk__lt=change.pk)
    last = added.last()
    previous = last.sentence if last and last.after_id == change.after_id else change.after
    while previous and previous.merged_into:
        previous = previous.merged_into
    return previous
