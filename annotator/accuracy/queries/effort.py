"""The corrections and the time that sentences took, up to their first approval."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django import forms
from django.db.models import Max, OuterRef, Q, Subquery, Sum
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.corpora.models import VOUCHING, CorpusRole, Revision, Sentence, StoredTree
from annotator.corpora.queries.analysis import Analysis, CellAddress, NothingYet, Sample
from annotator.nlp.accuracy.effort import ALL_PERIODS, Effort, effort_tables, in_stretches
from annotator.nlp.tables.table import Table, find_table
from annotator.nlp.treebank.carrying import changed_arcs

_DATES = {"day": "%Y-%m-%d", "week": "%G week %V", "month": "%Y-%m"}
_IN_ORDER = "stretch"
_MOST_SAMPLES = 500


@dataclass(frozen=True)
class Approval:
    revision: int
    time: datetime
    effort: Effort


def first_approvals(project: Project) -> list[Approval]:
    """Of the text that was uploaded to correct, oldest first. The approver's drafts count too."""
    approvals = Revision.objects.filter(sentence=OuterRef("sentence"), kind__in=VOUCHING)
    first = approvals.order_by("version")[:1]
    sentences = Sentence.objects.gold().filter(project=project, corpus__role=CorpusRole.CORRECT)
    rows = (
        Revision.objects.filter(sentence__in=sentences.filter(edited=True))
        .filter(version__lte=Subquery(first.values("version")))
        .filter(author=Subquery(first.values("author")))
        .values("sentence")
        .annotate(last=Max("pk"), time=Max("created"))
        .annotate(changed=Sum("corrections"), seconds=Sum("active_seconds"))
        .order_by("last")
        .values_list("last", "time", "sentence__word_count", "changed", "seconds")
    )
    return [Approval(revision, time, Effort(*effort)) for revision, time, *effort in rows]


class EffortOverTime(Analysis):
    title = "Effort"
    period = forms.ChoiceField(label="By")

    def prepare(self) -> None:
        periods = [(_IN_ORDER, "order of approval"), *((name, name) for name in _DATES)]
        self.offer("period", periods, _IN_ORDER)
        self.approvals = first_approvals(self.project)
        if not self.approvals:
            raise NothingYet("Nobody has corrected a sentence yet. Approve one, and it shows here.")

    def tables(self) -> list[Table]:
        period = self.chosen["period"]
        efforts = {name: [each.effort for each in found] for name, found in self._periods.items()}
        return effort_tables(efforts, "Approvals" if period == _IN_ORDER else period.capitalize())

    def samples(self, address: CellAddress) -> list[Sample]:
        find_table(self.tables(), address.table).cell(address.row, address.column)
        approvals = self.approvals if address.row == ALL_PERIODS else self._periods[address.row]
        hardest = sorted(approvals, key=lambda each: -each.effort.corrections)[:_MOST_SAMPLES]
        approved = Revision.objects.in_bulk([each.revision for each in hardest])
        starts = _starting_trees([revision.sentence_id for revision in approved.values()])
        return [_sample(approved[each.revision], starts) for each in hardest]

    @cached_property
    def _periods(self) -> dict[str, Sequence[Approval]]:
        if self.chosen["period"] == _IN_ORDER:
            return in_stretches(self.approvals)
        periods = defaultdict(list)
        for approval in self.approvals:
            name = timezone.localtime(approval.time).strftime(_DATES[self.chosen["period"]])
            periods[name].append(approval)
        return dict(periods)


def _starting_trees(sentence_ids: list[int]) -> dict[int, StoredTree]:
    """The proposal that a person began from, or else the sentence's first revision."""
    history = Revision.objects.filter(sentence__in=sentence_ids).select_related("prediction")
    early = history.filter(Q(version=1) | Q(prediction__isnull=False)).order_by("version")
    return {revision.sentence_id: revision.prediction or revision for revision in early}


def _sample(approved: Revision, starts: dict[int, StoredTree]) -> Sample:
    gold = approved.tree
    start = starts.get(approved.sentence_id, approved).tree
    changed = [int(word.id) for word in changed_arcs(start, gold)]
    return Sample(approved.sentence_id, gold, [("Proposed", start)], changed, bool(changed))
