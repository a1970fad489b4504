"""A preview of what a file would change, and its counts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Role, User
from annotator.accounts.queries import require_role
from annotator.batches.models import Outcome, Preview
from annotator.corpora.models import CorpusState
from annotator.nlp.batches.verdict import OPTIONAL, TAKEN, Kind

TAKEABLE = Q(kind__in=TAKEN + OPTIONAL) & ~Q(conllu="")


@dataclass(frozen=True)
class Group:
    kind: str
    sentences: int
    takeable: int
    chosen: int
    saved: int
    overtaken: int


def access_preview(user: User, pk: int) -> Preview:
    """Whoever may correct may import a workbook, but a whole corpus is a manager's matter."""
    previews = Preview.objects.filter(corpus__state=CorpusState.READY)
    preview = get_object_or_404(previews.select_related("corpus__project", "job"), pk=pk)
    require_role(preview.corpus.project, user, Role.ANNOTATOR if preview.audit_id else Role.MANAGER)
    return preview


def groups_of(preview: Preview) -> list[Group]:
    """The changes by kind, those that need a decision first."""
    outcomes = (Outcome.CHOSEN, Outcome.SAVED, Outcome.OVERTAKEN)
    rows: Iterable[Mapping[str, Any]] = (
        preview.changes.order_by()
        .values("kind")
        .annotate(
            sentences=Count("pk"),
            takeable=Count("pk", filter=TAKEABLE),
            **{outcome.value: Count("pk", filter=Q(outcome=outcome)) for outcome in outcomes},
        )
    )
    return sorted(
        (Group(**row) for row in rows), key=lambda each: list(Kind).index(Kind(each.kind))
    )
