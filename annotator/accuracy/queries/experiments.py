"""The results of a project's experiments with adaptation regimes."""

from functools import cached_property

from django import forms
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.accuracy.queries.gold import Gold
from annotator.corpora.queries.analysis import Analysis, CellAddress, Sample, evidence_at
from annotator.db.packing import unpack
from annotator.learning.models import Experiment
from annotator.learning.queries.experiment_data import recipe_target
from annotator.nlp.accuracy.domains.outcomes import Findings, Outcome
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.reading import read_text


class Regimes(Analysis):
    title = "Regimes"
    experiment = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def prepare(self) -> None:
        experiments = self.project.experiments.values_list("pk", "target", "job__created")
        names = {domain.pk: domain.current.name for domain in self.project.domains.all()}
        choices = [
            (pk, f"{names[target]}, {timezone.localtime(created):%Y-%m-%d %H:%M}")
            for pk, target, created in experiments
        ]
        self.offer("experiment", choices, choices[0][0] if choices else "")

    @cached_property
    def shown(self) -> Experiment | None:
        experiments = self.project.experiments.select_related("job").defer("packed_evidence")
        return experiments.filter(pk=self.chosen["experiment"]).first() if self.is_valid() else None

    def tables(self) -> list[Table]:
        self.check()
        return [Table.from_json(table) for table in self.shown.tables] if self.shown else []

    def samples(self, address: CellAddress) -> list[Sample]:
        evidence_at(self.tables(), address)  # refuses an address that the tables lack
        assert self.shown
        stored = unpack(self.shown.packed_evidence)
        gold = {part: Gold.of_revisions(ids) for part, ids in stored["revisions"].items()}
        if any(len(gold[part].trees) < len(ids) for part, ids in stored["revisions"].items()):
            raise InputError("Some of this experiment's sentences have been deleted for good.")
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


def named_recipe(project: Project) -> dict[str, str]:
    """The project's recipe, with the name that its target domain has now."""
    target = recipe_target(project)
    return {"regime": project.recipe["regime"], "target": target.name} if target else {}


def access_experiment(user: User, pk: int, need: Role) -> Experiment:
    experiment = get_object_or_404(Experiment.objects.defer("packed_evidence"), pk=pk)
    require_role(experiment.project, user, need)
    return experiment
