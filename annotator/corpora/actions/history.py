"""The steps that every change to a sentence shares: win the version, then add to its history."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from annotator.accounts.models import User
from annotator.corpora.models import Corpus, Revision, RevisionKind, Sentence, Status, Token
from annotator.db.bulk import insert_rows
from annotator.db.locking import locked
from annotator.nlp.treebank.layout import filled_columns
from annotator.nlp.treebank.structure import Problem
from annotator.nlp.treebank.tree import Tree

_TOKEN_COLUMNS = (
    "sentence_id line conll_id form lemma upos xpos feats head deprel deps misc extra".split()
)

_STATUS_AFTER = {RevisionKind.APPROVAL: Status.APPROVED, RevisionKind.REVIEW: Status.REVIEWED}


class StaleVersion(Exception):
    """Someone else changed the sentence since the caller read it. Nothing was written."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__("Someone else changed this sentence since you opened it.")
        self.sentence_id = sentence.pk


class TreeRefused(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(" ".join(problem.message for problem in problems[:5]))
        self.problems = problems


def claim_version(sentence: Sentence, version: int) -> None:
    """Of two racing saves exactly one passes. Call it inside the transaction of the change."""
    current = Sentence.objects.filter(pk=sentence.pk, version=version, merged_into=None)
    if not current.update(version=F("version") + 1):
        raise StaleVersion(sentence)
    sentence.reload()


def add_revision(
    sentence: Sentence, tree: Tree, kind: RevisionKind, author: User, **details: Any
) -> Revision:
    """Record the sentence's new status and tree under the version just claimed, and save it."""
    sentence.revision = revision = sentence.revisions.create(
        version=sentence.version,
        kind=kind,
        status=sentence.status,
        author=author,
        **Revision.fields_for(tree),
        **details,
    )
    trains_unreviewed = kind == RevisionKind.APPROVAL and not sentence.project.require_review
    if trains_unreviewed or kind == RevisionKind.REVIEW:
        sentence.approved = revision
    sentence.save()
    return revision


def record_edit(
    sentence: Sentence,
    tree: Tree,
    kind: RevisionKind,
    author: User,
    problems: list[Problem],
    **details: Any,
) -> None:
    """Make a person's tree the sentence's own. From now on no parser touches it."""
    sentence.edited = True
    sentence.status = _STATUS_AFTER.get(kind, Status.DRAFT)
    store_tree(sentence, tree, kind, author, problems, **details)
    if sentence.status != Status.DRAFT:
        sentence.assignments.all().delete()


def store_tree(
    sentence: Sentence,
    tree: Tree,
    kind: RevisionKind,
    author: User,
    problems: list[Problem],
    **details: Any,
) -> None:
    """Add a revision with a new tree, leaving the status as it is."""
    sentence.flag = problems[0].message if problems else ""
    sentence.describe(tree)
    add_revision(sentence, tree, kind, author, **details)
    replace_tokens([(sentence.pk, tree)])
    sentence.predictions.filter(revisions=None).exclude(pk=sentence.prediction_id or 0).delete()
    _make_room(sentence, tree)


def _make_room(sentence: Sentence, tree: Tree) -> None:
    """An edit in a column that the upload lacked adds the column, or export would lose it."""
    needed = filled_columns(tree.tokens)
    if not needed <= set(sentence.corpus.layout.columns):
        corpus = locked(Corpus, sentence.corpus_id)
        corpus.store_layout(corpus.layout.with_columns(needed))


def replace_tokens(trees: list[tuple[int, Tree]]) -> None:
    Token.objects.filter(sentence__in=[pk for pk, _ in trees]).delete()
    insert_tokens(trees)


def insert_tokens(trees: Iterable[tuple[int, Tree]]) -> None:
    rows = (
        (sentence_id, line, *token[:-1], "\t".join(token.extra))
        for sentence_id, tree in trees
        for line, token in enumerate(tree.tokens)
    )
    insert_rows(Token, _TOKEN_COLUMNS, rows)
