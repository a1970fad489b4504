"""Reads batches and their changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.batches.models import Batch, BatchChange, ChangeState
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
    """`before` is the tree that the sentence showed at `version`; for a learned tool, had saved."""

    sentence: int
    version: int
    before: Tree
    after: Tree
    marked: Sequence[str] = ()  # the IDs of words to point out
    refusal: str = ""
    caution: str = ""  # why the change starts unticked


def batches_of(project: Project) -> QuerySet[Batch]:
    made = Count("changes", filter=Q(changes__revision__isnull=False))
    listed = project.batches.select_related("author", "job").order_by("-pk")
    return listed.annotate(size=Count("changes"), made=made, **_COUNTS)


def access_batch(user: User, pk: int, *, to_change: bool = False) -> Batch:
    """Its author may change it, and so may reviewers."""
    batch = get_object_or_404(Batch.objects.select_related("project", "author", "job"), pk=pk)
    need = Role.ANNOTATOR if batch.author == user else Role.REVIEWER
    require_role(batch.project, user, need if to_change else Role.VIEWER)
    return batch


def changes_of(batch: Batch) -> QuerySet[BatchChange]:
    """A sentence that has gone to double annotation since then must not give its tree away."""
    return batch.changes.filter(sentence__annotators=1).select_related("sentence__corpus")


def change_counts(batch: Batch) -> dict[str, int]:
    """By state. Those proposed are ticked, and the unticked ones are counted apart."""
    is_listed = hasattr(batch, UNTICKED)
    counted = batch if is_listed else Batch.objects.annotate(**_COUNTS).get(pk=batch.pk)
    return {name: getattr(counted, name) for name in _COUNTS}
