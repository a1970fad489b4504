"""Reads batches and their changes, and describes the changes that a batch is filled with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.batches.models import STANDING, Batch, BatchChange, ChangeState
from annotator.corpora.models import CorpusState, Origin
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.treebank.tree import Tree

UNTICKED = "unticked"
_IS_PROPOSED = Q(changes__state=ChangeState.PROPOSED)
_COUNTS = {
    **{state: Count("changes", filter=Q(changes__state=state)) for state in ChangeState.values},
    ChangeState.PROPOSED.value: Count("changes", filter=_IS_PROPOSED & Q(changes__ticked=True)),
    UNTICKED: Count("changes", filter=_IS_PROPOSED & Q(changes__ticked=False)),
}


@dataclass(frozen=True)
class Proposed:
    """A change by a rule or a tool.

    `before` is the tree that the sentence showed at `version`, or for a learned tool its saved one.
    """

    sentence: int
    version: int
    before: Tree
    after: Tree
    marked: Sequence[str] = ()  # the IDs of words to point out
    refusal: str = ""
    caution: str = ""  # why the change starts unticked


class Place(NamedTuple):
    corpus: int
    after: int | None  # the sentence before the place; None at the corpus's start


@dataclass(frozen=True)
class Finding:
    """A change from a file, a workbook or git."""

    verdict: Verdict
    sentence: int | None = None  # None for a new one
    version: int = 0
    before: Tree | None = None
    place: Place | None = None  # where a new or moved sentence goes
    group: int | None = None  # changes with one number are made together or not at all
    is_doubtful: bool = False  # it starts unticked, whatever its kind


@dataclass(frozen=True)
class KindCounts:
    kind: str
    sentences: int
    takeable: int
    chosen: int
    saved: int
    overtaken: int  # skipped, because the sentence changed after the preview


def batches_of(project: Project) -> QuerySet[Batch]:
    made = Count("changes", filter=Q(changes__state__in=(*STANDING, ChangeState.REVERTED)))
    listed = project.batches.select_related("author", "job").order_by("-pk")
    return listed.annotate(size=Count("changes"), made=made, **_COUNTS)


def access_batch(user: User, pk: int, *, to_change: bool = False) -> Batch:
    batches = Batch.objects.filter(Q(corpus=None) | Q(corpus__state=CorpusState.READY))
    batch = get_object_or_404(batches.select_related("project", "author", "job"), pk=pk)
    require_role(batch.project, user, role_to_change(batch, user) if to_change else Role.VIEWER)
    return batch


def role_to_change(batch: Batch, user: User) -> Role:
    if batch.origin in (Origin.FILE, Origin.GIT):
        return Role.MANAGER
    return Role.ANNOTATOR if batch.author == user else Role.REVIEWER


def changes_of(batch: Batch) -> QuerySet[BatchChange]:
    """The trees of a sentence that has since gone to double annotation must not be shown."""
    hidden = Q(sentence__annotators__gt=1) & ~Q(packed_trees=b"")
    return batch.changes.exclude(hidden).select_related("sentence__corpus")


def change_counts(batch: Batch) -> dict[str, int]:
    """By state. `proposed` counts only the ticked ones; the unticked are counted apart."""
    is_listed = hasattr(batch, UNTICKED)
    counted = batch if is_listed else Batch.objects.annotate(**_COUNTS).get(pk=batch.pk)
    return {name: getattr(counted, name) for name in _COUNTS}


def counts_by_kind(batch: Batch) -> list[KindCounts]:
    """The kinds that need a decision come first."""
    rows: Iterable[Mapping[str, Any]] = (
        batch.changes.order_by()
        .values("kind")
        .annotate(
            sentences=Count("pk"),
            takeable=Count("pk", filter=~Q(state__in=(ChangeState.REFUSED, ChangeState.LISTED))),
            chosen=Count("pk", filter=Q(state=ChangeState.PROPOSED, ticked=True)),
            saved=Count("pk", filter=Q(state__in=STANDING)),
            overtaken=Count("pk", filter=Q(state=ChangeState.SKIPPED, ticked=True)),
        )
    )
    counts = (KindCounts(**row) for row in rows)
    return sorted(counts, key=lambda each: list(Kind).index(Kind(each.kind)))
