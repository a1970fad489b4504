"""The rules that decide a sentence's status, gold tree and split.

These are pure functions of the sentence's history and its project's settings. So the answer does
not depend on how a tree arrived, and a setting that is changed back gives the old answer again.
`actions/history.py` stores the answers on the Sentence row, where every reader finds them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from annotator.corpora.models import (
    SET_ASIDE,
    Basis,
    CorpusRole,
    Origin,
    Revision,
    RevisionKind,
    Soundness,
    Split,
    Status,
)

_MOST_HELD_OUT_FIRST = (Split.TEST, Split.DEV, Split.TRAIN)


@dataclass(frozen=True)
class Settings:
    """Everything outside its history that a sentence's state depends on."""

    role: str
    require_review: bool
    is_double: bool = False

    @property
    def uploads_are_gold(self) -> bool:
        return self.role != CorpusRole.CORRECT and not self.is_double


@dataclass(frozen=True)
class Approval:
    """A whole tree that someone vouched for, by uploading, approving or reviewing it."""

    revision: Revision  # holds the tree now: the original revision, or the last batch's
    basis: Basis
    review_required: bool = False  # the project's setting when it was made
    amendments: tuple[int, ...] = ()  # the versions in which batches changed its tree


@dataclass(frozen=True)
class State:
    """A sentence after some of its history. `after` adds the next revision.

    At most two approvals stand. `unreviewed` is the latest one, if no reviewer has accepted it.
    `accepted` is the one that holds while that waits for review, and if it is sent back.
    """

    settings: Settings
    accepted: Approval | None = None
    unreviewed: Approval | None = None
    soundness: str = Soundness.UNFINISHED  # of the uploaded tree
    edit_status: Status | None = None  # what people's edits have made it; None before the first
    aside: str | None = None  # skipped or excluded
    edited_by: int | None = None
    is_being_adjudicated: bool = False  # a reviewer has saved their picks, to finish them by hand
    latest: Revision | None = field(default=None, compare=False)  # the last one not undone
    previous: "State | None" = field(default=None, compare=False, repr=False)  # before `latest`

    @property
    def edited(self) -> bool:
        return self.edit_status is not None

    @property
    def status(self) -> str:
        status = self._status_of_tree
        is_open = status in (Status.NEW, Status.DRAFT)
        return self.aside if self.aside and (is_open or self.aside == Status.EXCLUDED) else status

    @property
    def _status_of_tree(self) -> Status:
        if self.edit_status:
            return self.edit_status
        if self.settings.uploads_are_gold:
            return Status.APPROVED if self.soundness == Soundness.WHOLE else Status.DRAFT
        return Status.DRAFT if self.soundness == Soundness.FLAWED else Status.NEW

    @property
    def gold(self) -> Approval | None:
        """The tree that trains, scores and is released, unless the sentence is excluded."""
        latest = self.unreviewed
        if latest and not (latest.review_required and self.settings.require_review):
            return latest
        is_upload = self.accepted and self.accepted.basis == Basis.UPLOAD
        return None if is_upload and not self.settings.uploads_are_gold else self.accepted

    @property
    def shown(self) -> Approval | None:
        """The approval whose tree is the saved tree. None if a draft lies over the approvals."""
        return None if self.edit_status == Status.DRAFT else self.unreviewed or self.accepted

    @property
    def beneath(self) -> list[Approval]:
        """The other approvals, which are gold or can become so. A batch changes them too."""
        return [each for each in (self.accepted, self.unreviewed) if each not in (None, self.shown)]

    def needs_reviewer(self, approval: Approval) -> bool:
        """Whether only a reviewer may change this approval's tree in a batch."""
        is_guarded_gold = self.settings.require_review and approval == self.gold
        return is_guarded_gold or approval.basis == Basis.REVIEW

    def after(self, revision: Revision) -> "State":
        if revision.kind == RevisionKind.UNDO:
            assert self.previous, "there is a revision to undo"
            return self.previous
        return replace(self._changed_by(revision), latest=revision, previous=self)

    def _changed_by(self, revision: Revision) -> "State":
        match revision.kind:
            case RevisionKind.UPLOAD:
                is_whole = revision.soundness == Soundness.WHOLE
                upload = Approval(revision, Basis.UPLOAD) if is_whole else None
                return replace(self, accepted=upload, soundness=revision.soundness)
            case RevisionKind.BATCH:
                return replace(
                    self,
                    accepted=_amended(self.accepted, revision),
                    unreviewed=_amended(self.unreviewed, revision),
                )
            case RevisionKind.STATUS:
                aside = revision.status if revision.status in SET_ASIDE else None
                return replace(self, aside=aside)
        return self._after_edit(revision)

    def _after_edit(self, revision: Revision) -> "State":
        # A tree that was uploaded for correction stops mattering once someone has edited it.
        accepted = self.accepted if self.edited or revision.in_gold_corpus else None
        state = replace(
            self,
            accepted=accepted,
            edit_status=Status.DRAFT,
            aside=None,
            edited_by=revision.author_id,
        )
        match revision.kind:
            case RevisionKind.APPROVAL:
                return state._approved(revision)
            case RevisionKind.REVIEW:
                return State(
                    self.settings,
                    accepted=Approval(revision, Basis.REVIEW),
                    edit_status=Status.REVIEWED,
                    edited_by=revision.author_id,
                )
            case RevisionKind.RETURNED:
                return state._sent_back(revision)
            case RevisionKind.SPLIT | RevisionKind.MERGE:  # the approvals were for other words
                return replace(state, accepted=None, unreviewed=None)
        is_adjudication = self.is_being_adjudicated or revision.origin == Origin.ADJUDICATION
        return replace(state, is_being_adjudicated=is_adjudication)

    def _approved(self, revision: Revision) -> "State":
        accepted, earlier = self.accepted, self.unreviewed
        if revision.review_required:
            if earlier and not earlier.review_required:  # it is gold, and stays so until the review
                accepted = earlier
        elif accepted and accepted.basis != Basis.REVIEW:
            accepted = None
        approval = Approval(revision, Basis.APPROVAL, revision.review_required)
        return replace(self, accepted=accepted, unreviewed=approval, edit_status=Status.APPROVED)

    def _sent_back(self, revision: Revision) -> "State":
        """The accepted tree holds again, unless it is the very tree that was rejected."""
        accepted, rejected = self.accepted, self.unreviewed
        if accepted and (
            rejected is None
            or accepted.revision.conllu in (revision.conllu, rejected.revision.conllu)
        ):
            accepted = None
        return replace(self, accepted=accepted, unreviewed=None, edited_by=None)


def _amended(approval: Approval | None, batch: Revision) -> Approval | None:
    if approval is None or approval.revision.version not in (batch.replaces or ()):
        return approval
    return replace(approval, revision=batch, amendments=(*approval.amendments, batch.version))


def state_after(history: Iterable[Revision], settings: Settings) -> State:
    """`history` is one sentence's revisions, oldest first."""
    state = State(settings)
    for revision in history:
        state = state.after(revision)
    return state


def settled_split(fixed_splits: Mapping[str, str], role: str) -> str | None:
    """The sentence's split while its corpus has this role. None if it can still change.

    Training, dev and test data are in the split of that name, unless a manager has moved them.
    A sentence to correct has no settled split until it is approved or moved.
    """
    return fixed_splits.get(role) or (None if role == CorpusRole.CORRECT else role)


def inherited_splits(sources: list[Mapping[str, str]]) -> dict[str, str]:
    """The fixed splits of a sentence made from others: under each role, the most held out."""
    inherited = {}
    for role in {role for fixed_splits in sources for role in fixed_splits}:
        splits = {settled_split(fixed_splits, role) for fixed_splits in sources}
        inherited[role] = str(next(split for split in _MOST_HELD_OUT_FIRST if split in splits))
    return inherited
