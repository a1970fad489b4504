"""The results of a project's experiments with adaptation regimes."""

from functools import cached_property

from django import forms
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator.accounts.models import Role, User
from annotator.accounts.queries import require_role
from annotator.accuracy.queries.gold import Gold
from annotator.corpora.queries.analysis import Analysis, CellAddress, Sample, evidence_at
from annotator.db.packing import unpack
from annotator.learning.models import Experiment
from annotator.nlp.accuracy.domains.outcomes import Findings, Outcome
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.reading import read_text


class Regimes(Analysis):
    title = "Regimes"
    experiment = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def prepare(self) -> None:
        experiments = self.project.experiments.values_list("pk", "target", "job__created")
        choices = [
            (pk, f"{target}, {timezone.localtime(created):%Y-%m-%d %H:%M}")
            for pk, target, created in experiments
        ]
        self.offer("experiment", choices, choices[0][0] if choices else "")

    @cached_property
    def shown(self) -> Experiment | None:
        experiments = self.project.experiments.select_related("job").defer("packed_evidence")
        return experiments.filter(pk=self.chosen["experiment"]).first()

    def tables(self) -> list[Table]:
        return [Table.from_json(table) for table in self.shown.tables] if self.shown else []

    def samples(self, address: CellAddress) -> list[Sample]:
        evidence_at(self.tables(), address)  # refuses an address that the tables lack
        assert self.shown
        stored = unpack(self.shown.packed_evidence)
        gold = {part: Gold.of_revisions(ids) for part, ids in stored["revisions"].items()}
        outcomes = [
            Outcome(regime, 0, {part: read_text(text) for part, text in parses.items()})
            for regime, parses in stored["parses"].items()
        ]
        findings = Findings({p: each.trees for p, each in gold.items()}, outcomes, stored["scheme"])
        evidence = evidence_at(findings.tables(), address)
        for (_, part), judgement in findings.judgements.items():
            if evidence and judgement.gold is evidence.text:
                return gold[part].samples(evidence, [judgement])
        return []


def access_experiment(user: User, pk: int, need: Role) -> Experiment:
    experiment = get_object_or_404(Experiment.objects.defer("packed_evidence"), pk=pk)
    require_role(experiment.project, user, need)
    return experiment
