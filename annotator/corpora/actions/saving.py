"""What a person does to one sentence: save its tree, set it aside, or move it to another split."""

from dataclasses import dataclass

from django.db import transaction

from annotator.accounts.models import Role, User
from annotator.accounts.queries import has_role
from annotator.corpora.actions.doubles import require_single, save_own_copy, skip_own_copy
from annotator.corpora.actions.history import TreeRefused, claim_version, record
from annotator.corpora.actions.splits import fix_split
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import (
    Prediction,
    RevisionKind,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)
from annotator.corpora.queries.annotations import own_saves
from annotator.corpora.queries.boundaries import require_same_boundaries
from annotator.corpora.queries.graphs import Graphs
from annotator.db.locking import locked
from annotator.nlp.enhanced.enhancing import words_with_new_deps
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.carrying import carry_extras, changed_arcs, move_mirrored_deps
from annotator.nlp.treebank.cell_format import malformed_cells
from annotator.nlp.treebank.reading import read_edited, read_sentence
from annotator.nlp.treebank.structure import Problem, blocking, find_problems
from annotator.nlp.treebank.tree import Tree

RESTORED = "restored"
_SKIPPABLE = (Status.NEW, Status.DRAFT, Status.SKIPPED)


@dataclass(frozen=True)
class Edit:
    version: int
    conllu: str
    approve: bool = False
    keep_deps: bool = False  # the sender has already moved the DEPS entries that mirror arcs
    graph_from: str | None = None  # the CoNLL-U that the derived arcs are up to date with
    active_seconds: float | None = None
    started_from_model: int | None = None


def save_tree(sentence: Sentence, author: User, edit: Edit) -> None:
    """Raises StaleVersion, TreeRefused or InputError, and then writes nothing."""
    tree = read_edited(edit.conllu, sentence.corpus.layout)
    graphs = Graphs(sentence.project)
    if edit.graph_from:
        tree = graphs.updated(sentence.corpus, read_sentence(edit.graph_from), tree)
    with transaction.atomic():
        sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
        if sentence.is_double:
            require_well_formed(sentence, tree)
            save_own_copy(sentence, author, edit.version, with_extras(sentence, tree), edit.approve)
        else:
            claim_version(sentence, edit.version)
            _save_shared_tree(sentence, author, with_extras(sentence, tree), edit, graphs)


def _save_shared_tree(
    sentence: Sentence, author: User, tree: Tree, edit: Edit, graphs: Graphs
) -> None:
    require_same_boundaries(sentence, tree)
    require_well_formed(sentence, tree)
    proposal = _starting_proposal(sentence, edit)
    start = proposal.tree if proposal else sentence.saved_tree
    flagged: list[Problem] = []
    if not (edit.keep_deps or edit.graph_from):
        own = words_with_new_deps(start, tree)
        tree, flagged = move_mirrored_deps(start, tree)
        tree = graphs.updated(sentence.corpus, start, tree, own)
    problems = find_problems(tree, several_roots=sentence.corpus.has_own_labels)
    if refusals := blocking(problems, approving=edit.approve):
        raise TreeRefused(refusals)
    record(
        sentence,
        author,
        RevisionKind.APPROVAL if edit.approve else RevisionKind.DRAFT,
        tree,
        remarks=flagged,
        prediction=proposal,
        corrections=len(changed_arcs(start, tree)),
        active_seconds=edit.active_seconds,
    )


def require_well_formed(sentence: Sentence, tree: Tree) -> None:
    """Refuses malformed cells that a person typed, but not those that they were given."""
    if malformed_cells(tree):
        given = [sentence.saved_tree, *(each.tree for each in sentence.predictions.all())]
        if refusals := malformed_cells(tree, given):
            raise TreeRefused(refusals)


def with_extras(sentence: Sentence, tree: Tree) -> Tree:
    """A tree sent as plain CoNLL-U keeps the cells that the sentence had in other columns."""
    if any(token.extra for token in tree.tokens):
        return tree
    return carry_extras(sentence.saved_tree, tree, sentence.corpus.layout.extra_columns)


def _starting_proposal(sentence: Sentence, edit: Edit) -> Prediction | None:
    """A newer model may have parsed the sentence while the person had an older tree open."""
    if sentence.edited:
        return None
    opened = sentence.predictions.filter(model=edit.started_from_model).last()
    sentence.prediction = opened or sentence.prediction
    return sentence.prediction


@transaction.atomic
def set_status(sentence: Sentence, author: User, version: int, status: str) -> None:
    """Skip a sentence, exclude it, or give it back the status that it had before either."""
    if status == Status.SKIPPED:
        sentence.assignments.filter(user=author).delete()
    if sentence.is_double:
        if Status.EXCLUDED not in (status, sentence.status):
            skip_own_copy(sentence, author, skipped=status == Status.SKIPPED)
            if status == Status.SKIPPED or sentence.status != Status.SKIPPED:
                return
        elif sentence.annotations.exists() and not has_role(
            sentence.project, author, Role.REVIEWER
        ):
            require_single(sentence, "only a reviewer can exclude or restore it. Flag it for one")
        version -= own_saves(sentence, author)
    claim_version(sentence, version)
    if status == Status.SKIPPED and sentence.status not in _SKIPPABLE:
        raise InputError(f"This sentence is {sentence.status}, so it is not in the queue to skip.")
    record(sentence, author, RevisionKind.STATUS, status=status)


@transaction.atomic
def move_to_split(sentence: Sentence, split: Split) -> SentenceQuerySet:
    locked(Sentence, sentence.pk)
    sentence.reload()
    fix_split(sentence, split)
    sentence.save(update_fields=["fixed_splits", "split", "split_settled"])
    data_changed(sentence.project)
    return Sentence.objects.filter(pk=sentence.pk)


def mark_shown(sentence: Sentence) -> None:
    """Keep the proposal that a person has opened, so that their save can be compared with it.

    Raw text also keeps its words and boundaries from now on.
    """
    if sentence.tokenised_by:
        Sentence.objects.filter(pk=sentence.pk).update(tokenised_by="")
        sentence.reload()  # a worker may have split it again this very moment
    if sentence.prediction and not sentence.prediction.shown:
        Prediction.objects.filter(pk=sentence.prediction.pk).update(shown=True)
