"""What a person does to one sentence: save its tree, set it aside, or move it to another split."""

from dataclasses import dataclass

from django.db import transaction

from annotator.accounts.models import Role, User
from annotator.accounts.queries import role_in
from annotator.corpora.actions.doubles import require_single, save_own_copy
from annotator.corpora.actions.history import TreeRefused, add_revision, claim_version, record_edit
from annotator.corpora.actions.splits import settle_split
from annotator.corpora.actions.triggers import data_changed, gold_changed
from annotator.corpora.models import (
    Prediction,
    RevisionKind,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)
from annotator.corpora.queries.annotations import own_annotation
from annotator.corpora.queries.checking import LinguisticChecker, structural_problems
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.carrying import carry_extras, changed_arcs, move_mirrored_deps
from annotator.nlp.treebank.reading import read_edited
from annotator.nlp.treebank.structure import blocking
from annotator.nlp.treebank.tree import Tree

RESTORED = "restored"
_SET_ASIDE = (Status.SKIPPED, Status.EXCLUDED)


@dataclass(frozen=True)
class Edit:
    version: int
    conllu: str
    approve: bool = False
    keep_deps: bool = False  # the sender has already moved the DEPS entries that mirror arcs
    active_seconds: float | None = None
    started_from_model: int | None = None


def save_tree(sentence: Sentence, author: User, edit: Edit) -> None:
    """Raises StaleVersion, TreeRefused or InputError, and then writes nothing."""
    tree = read_edited(edit.conllu, sentence.corpus.layout)
    # Before the transaction, because the validator is too slow to hold a lock for.
    warnings = len(LinguisticChecker(sentence.project).warnings(sentence.corpus, tree))
    with transaction.atomic():
        sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
        if sentence.annotators > 1:
            save_own_copy(sentence, author, edit.version, with_extras(sentence, tree), edit.approve)
        else:
            claim_version(sentence, edit.version)
            sentence.warnings = warnings
            _save_shared_tree(sentence, author, with_extras(sentence, tree), edit)


def _save_shared_tree(sentence: Sentence, author: User, tree: Tree, edit: Edit) -> None:
    proposal = _starting_proposal(sentence, edit)
    start = proposal.tree if proposal else sentence.saved_tree
    tree, flagged = (tree, []) if edit.keep_deps else move_mirrored_deps(start, tree)
    problems = structural_problems(sentence, tree) + flagged
    if refusals := blocking(problems, approving=edit.approve):
        raise TreeRefused(refusals)
    was_excluded, gold_before = sentence.status == Status.EXCLUDED, sentence.approved_id
    if edit.approve:
        settle_split(sentence, tree)
    record_edit(
        sentence,
        tree,
        RevisionKind.APPROVAL if edit.approve else RevisionKind.DRAFT,
        author,
        problems,
        prediction=proposal,
        corrections=len(changed_arcs(start, tree)),
        active_seconds=edit.active_seconds,
    )
    if sentence.approved_id != gold_before or (was_excluded and gold_before):
        gold_changed(sentence)


def with_extras(sentence: Sentence, tree: Tree) -> Tree:
    """A tree sent as plain CoNLL-U keeps the cells that the sentence had in other columns."""
    if any(token.extra for token in tree.tokens):
        return tree
    return carry_extras(sentence.saved_tree, tree)


def _starting_proposal(sentence: Sentence, edit: Edit) -> Prediction | None:
    """A newer model may have parsed the sentence while the person had an older tree open."""
    if sentence.edited:
        return None
    opened = sentence.predictions.filter(model=edit.started_from_model).last()
    sentence.prediction = opened or sentence.prediction
    return sentence.prediction


@transaction.atomic
def set_status(sentence: Sentence, author: User, version: int, status: str) -> None:
    """Skip a sentence, exclude it, or give it back the status it had before either."""
    if status == Status.SKIPPED:
        sentence.assignments.filter(user=author).delete()
    if sentence.annotators > 1:
        if status == Status.SKIPPED:
            return  # it is still new to the other annotators
        if (
            sentence.annotations.exists()
            and (role_in(sentence.project, author) or 0) < Role.REVIEWER
        ):
            require_single(sentence, "only a reviewer can exclude or restore it")
        own = own_annotation(sentence, author)
        version -= own.number if own else 0
    claim_version(sentence, version)
    if status == RESTORED:
        status = sentence.revisions.exclude(status__in=_SET_ASIDE).latest("version").status
    elif status == Status.SKIPPED and sentence.status in (Status.APPROVED, Status.REVIEWED):
        raise InputError("This sentence is approved, so it is no longer in the queue to skip.")
    changes_gold = sentence.approved and Status.EXCLUDED in (status, sentence.status)
    sentence.status = status
    add_revision(sentence, sentence.saved_tree, RevisionKind.STATUS, author)
    if changes_gold:
        gold_changed(sentence)


@transaction.atomic
def move_to_split(sentence: Sentence, split: Split) -> SentenceQuerySet:
    moved = Sentence.objects.filter(pk=sentence.pk)
    moved.update(split=split, split_settled=True)
    sentence.reload()
    data_changed(sentence.project)
    return moved


def mark_shown(sentence: Sentence) -> None:
    """Keep the proposal that a person now sees, so that their save can be compared with it."""
    if sentence.prediction and not sentence.prediction.shown:
        Prediction.objects.filter(pk=sentence.prediction.pk).update(shown=True)
