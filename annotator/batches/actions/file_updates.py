"""Saves the changes that a person chose in a preview. Each has history, and none overwrites."""

from django.db import transaction
from django.db.models import F

from annotator.accounts.models import User
from annotator.batches.models import Change, Outcome, Preview, PreviewState
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.history import StaleVersion, claim_version, record
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus, CorpusRole, Origin, RevisionKind, Sentence, Status
from annotator.corpora.queries.checking import structural_problems
from annotator.db.locking import locked
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.treebank.structure import blocking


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
    if sentence.is_double:
        raise StaleVersion(sentence)
    is_audited = change.preview.audit_id is not None
    is_whole = not blocking(structural_problems(sentence, change.tree), approving=True)
    is_data = sentence.corpus.role != CorpusRole.CORRECT and not sentence.edited
    was_approved = sentence.status in (Status.APPROVED, Status.REVIEWED)
    kind = RevisionKind.DRAFT
    if not (is_whole or is_audited or sentence.edited):
        kind = RevisionKind.UPLOAD  # so that the parser still fills its blanks
    elif is_whole and (approve or is_audited or is_data or was_approved):
        kind = RevisionKind.APPROVAL
    _record(sentence, change, author, kind)


def _record(sentence: Sentence, change: Change, author: User, kind: RevisionKind) -> None:
    origin, note = Origin.FILE, f"From {change.preview.file_name}"[:200]
    if change.preview.audit_id:
        origin, note = Origin.WORKBOOK, "Audit workbook"
    record(sentence, author, kind, change.tree, origin=origin, note=note, in_bulk=True)


def _add(corpus: Corpus, change: Change, author: User) -> Sentence:
    tree, previous = change.tree, _previous(change)
    position = previous.position + 1 if previous else 1
    corpus.sentences.filter(position__gte=position).update(position=F("position") + 1)
    document = previous.document if previous else corpus.documents.earliest("pk")
    if (name := tree.new_document) is not None:
        name = name or change.preview.file_name
        document = corpus.documents.create(name=name, text_hash=tree.text_hash)
    sentence = Sentence(project=corpus.project, corpus=corpus, document=document, position=position)
    sentence.word_count = 0
    sentence.save()
    _record(sentence, change, author, RevisionKind.UPLOAD)
    return sentence


def _previous(change: Change) -> Sentence | None:
    """The last of the sentences already added at this place, or else the one before the place."""
    added = change.preview.changes.filter(kind=Kind.ADDED, outcome=Outcome.SAVED, pk__lt=change.pk)
    last = added.last()
    previous = last.sentence if last and last.after_id == change.after_id else change.after
    while previous and previous.merged_into:
        previous = previous.merged_into
    return previous
