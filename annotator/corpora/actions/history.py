"""The one way to change a sentence: `claim_version`, then `record`.

`record` adds a revision, and stores the status, gold tree and split that `corpora/state.py` gives
for the new history. Nothing else writes those fields, except an import and a change of settings,
which go through `apply_state` too.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F

from annotator.accounts.models import Role, User
from annotator.accounts.queries import has_role
from annotator.corpora.actions.splits import inherit_splits, place_in_split
from annotator.corpora.actions.triggers import gold_changed, tree_changed
from annotator.corpora.actions.word_notes import move_word_notes
from annotator.corpora.models import (
    VOUCHING,
    Corpus,
    CorpusRole,
    Origin,
    Revision,
    RevisionKind,
    Sentence,
    Soundness,
    Status,
    Token,
)
from annotator.corpora.models.revision import RESHAPING
from annotator.corpora.queries.checking import structural_problems
from annotator.corpora.queries.state import current_state
from annotator.corpora.state import Approval, State
from annotator.db.bulk import insert_rows
from annotator.db.locking import locked
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import filled_columns
from annotator.nlp.treebank.structure import Problem, Severity, blocking
from annotator.nlp.treebank.tree import BLANK, Tree

_TOKEN_COLUMNS = (
    "sentence_id line conll_id form lemma upos xpos feats head deprel deps misc extra".split()
)
_OUTSIDE = (Origin.FILE, Origin.WORKBOOK, Origin.GIT)
_REPLACING_THE_WORDS = (RevisionKind.UPLOAD, RevisionKind.SPLIT, RevisionKind.MERGE)


class StaleVersion(Exception):
    """Someone else changed the sentence since the caller read it. Nothing was written."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__("Someone else changed this sentence since you opened it.")
        self.sentence_id = sentence.pk


class TreeRefused(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(" ".join(problem.message for problem in problems[:5]))
        self.problems = problems


class NeedsReviewer(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This project requires review, and this would change a sentence in its gold data. "
            "Ask a reviewer to do it: flag the sentence under Comments."
        )


def claim_version(sentence: Sentence, version: int) -> None:
    """Lock and reload the sentence, and move it to its next version.

    Of two saves from the same version, the second raises StaleVersion. Call this inside the
    transaction that makes the change.
    """
    current = Sentence.objects.filter(pk=sentence.pk, version=version, merged_into=None)
    if not current.update(version=F("version") + 1):
        raise StaleVersion(sentence)
    sentence.reload()


def record(
    sentence: Sentence,
    author: User | None,
    kind: RevisionKind,
    tree: Tree | None = None,
    *,
    made_from: Sequence[Sentence] = (),
    amended: Mapping[Approval, Tree] | None = None,
    remarks: Sequence[Problem] = (),
    in_bulk: bool = False,
    **details: Any,
) -> Revision:
    """Add a revision under the version just claimed, and bring the sentence into line with it.

    `tree`: the new saved tree, or None to keep the present one.
    `made_from`: for a split or a merge, the sentences whose text and split this one inherits.
    `amended`: for a batch, new trees for the approvals that lie beneath the saved tree.
    `remarks`: problems that the caller has found, to flag beside the structural ones.
    `in_bulk`: queue no jobs, because the caller calls `data_changed` once for many sentences.
    `details`: other fields of the revision, such as `origin` and `note`.

    Raises TreeRefused or NeedsReviewer before it writes anything.
    """
    is_new_tree = tree is not None
    tree = sentence.saved_tree if tree is None else tree
    problems = [*structural_problems(sentence, tree), *remarks]
    if kind in VOUCHING and (refusals := blocking(problems, approving=True)):
        raise TreeRefused(refusals)

    before = state = current_state(sentence)
    assert not (kind == RevisionKind.UPLOAD and before.edited), "an upload would hide an edit"
    if (
        kind == RevisionKind.APPROVAL
        and author
        and _finishes_adjudication(sentence, author, before)
    ):
        kind = RevisionKind.REVIEW
    if kind == RevisionKind.UPLOAD:
        details["soundness"] = soundness_of(tree, problems)
    steps = _batch_steps(before, tree, amended or {}) if kind == RevisionKind.BATCH else {tree: []}
    revisions = []
    for version, (step_tree, replaces) in enumerate(steps.items(), sentence.version):
        revision = new_revision(sentence.corpus, kind, step_tree, author=author, **details)
        revision.sentence, revision.version, revision.replaces = sentence, version, replaces or None
        state = state.after(revision)
        revision.status = state.status
        revisions.append(revision)

    changes_gold = _gold_in_use(before) is not _gold_in_use(state)
    if changes_gold and author and _lacks_reviewer(sentence, author, kind):
        raise NeedsReviewer
    if sentence.revision_id and kind not in RESHAPING and tree.words_hash != sentence.words_hash:
        move_word_notes(sentence, sentence.saved_tree, tree)
    for revision in revisions:
        revision.save()
    sentence.revision, sentence.version = revision, revision.version
    text_hash = sentence.text_hash
    if made_from:
        inherit_splits(sentence, made_from)
    if is_new_tree:
        _take_tree(sentence, tree, revision, problems, state)
    if kind in VOUCHING or made_from or sentence.text_hash != text_hash:
        place_in_split(sentence, is_approval=kind in VOUCHING)
    apply_state(sentence, state)
    sentence.tokenised_by = ""
    sentence.save()

    if kind in VOUCHING:
        sentence.assignments.all().delete()
    if sentence.merged_into_id:
        sentence.tokens.all().delete()
    if is_new_tree and not in_bulk:
        tree_changed(sentence.project)
    if changes_gold and not in_bulk:
        gold_changed(sentence)
    return revision


def new_revision(corpus: Corpus, kind: RevisionKind, tree: Tree, **details: Any) -> Revision:
    """An unsaved revision, which notes the settings that it is made under."""
    return Revision(
        kind=kind,
        review_required=corpus.project.require_review,
        in_gold_corpus=corpus.role != CorpusRole.CORRECT,
        **Revision.fields_for(tree),
        **details,
    )


def apply_state(sentence: Sentence, state: State) -> None:
    """Set the fields that restate the sentence's history. The caller saves the row."""
    gold = state.gold
    sentence.status = state.status
    sentence.approved_id = gold.revision.pk if gold else None
    sentence.approved_as = gold.basis if gold else ""
    sentence.awaits_review = state.unreviewed is not None
    sentence.edited, sentence.edited_by_id = state.edited, state.edited_by
    if gold and not state.edited:  # the editor must show the uploaded gold tree, not a proposal
        sentence.prediction = sentence.doubt = None


def soundness_of(tree: Tree, problems: list[Problem]) -> Soundness:
    if not blocking(problems, approving=True):
        return Soundness.WHOLE
    has_blanks = any(BLANK in (word.head, word.deprel) for word in tree.words)
    can_be_parsed = has_blanks and not blocking(problems, approving=False)
    return Soundness.UNFINISHED if can_be_parsed else Soundness.FLAWED


def flag_for(problems: list[Problem], state: State) -> str:
    """The first problem. Blanks that the parser is still to fill are not one."""
    awaits_parser = not (
        state.edited or state.settings.uploads_are_gold or state.soundness == Soundness.FLAWED
    )
    shown = (each for each in problems if not awaits_parser or each.severity != Severity.INCOMPLETE)
    return next((problem.message for problem in shown), "")


def insert_tokens(trees: Iterable[tuple[int, Tree]]) -> None:
    rows = (
        (sentence_id, line, *token[:-1], "\t".join(token.extra))
        for sentence_id, tree in trees
        for line, token in enumerate(tree.tokens)
    )
    insert_rows(Token, _TOKEN_COLUMNS, rows)


def _finishes_adjudication(sentence: Sentence, author: User, state: State) -> bool:
    return state.is_being_adjudicated and has_role(sentence.project, author, Role.REVIEWER)


def _batch_steps(
    state: State, saved: Tree, amended: Mapping[Approval, Tree]
) -> dict[Tree, list[int]]:
    """Each distinct tree that a batch writes, with the versions of the approvals that it replaces.

    The saved tree comes last, because a sentence's newest revision always holds its saved tree.
    """
    steps: dict[Tree, list[int]] = {}
    for approval, tree in {**amended, **({state.shown: saved} if state.shown else {})}.items():
        steps.setdefault(tree, []).append(approval.revision.version)
    steps[saved] = steps.pop(saved, [])
    return steps


def _gold_in_use(state: State) -> Revision | None:
    return state.gold.revision if state.gold and state.status != Status.EXCLUDED else None


def _lacks_reviewer(sentence: Sentence, author: User, kind: RevisionKind) -> bool:
    is_guarded = sentence.project.require_review and kind != RevisionKind.UPLOAD
    return is_guarded and not has_role(sentence.project, author, Role.REVIEWER)


def _take_tree(
    sentence: Sentence, tree: Tree, revision: Revision, problems: list[Problem], state: State
) -> None:
    """Update everything that is derived from the saved tree."""
    is_from_outside = revision.origin in _OUTSIDE or revision.kind == RevisionKind.UNDO
    has_other_words = is_from_outside and sentence.words_hash != tree.words_hash
    if revision.kind in _REPLACING_THE_WORDS or has_other_words:
        sentence.prediction = sentence.doubt = None
    sentence.flag, sentence.warnings = flag_for(problems, state), None
    sentence.describe(tree)
    sentence.tokens.all().delete()
    insert_tokens([(sentence.pk, tree)])
    sentence.predictions.filter(revisions=None).exclude(pk=sentence.prediction_id or 0).delete()
    # An edit in a column that the upload lacked adds the column, or an export would lose it.
    needed = filled_columns(tree.tokens)
    if not needed <= set(sentence.corpus.layout.columns):
        corpus = locked(Corpus, sentence.corpus_id)
        corpus.store_layout(corpus.layout.with_columns(needed))
