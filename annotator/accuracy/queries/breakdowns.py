"""One model's errors. The tables are stored for the default choices, and computed for others."""

from functools import cached_property
from typing import ClassVar

from django import forms

from annotator.accuracy.queries.gold import Gold
from annotator.accuracy.queries.held_out import NOT_SCORED, OfParses
from annotator.corpora.queries.analysis import CellAddress, Sample, evidence_at
from annotator.learning.models import Evaluation
from annotator.learning.queries.held_out import StoredParses
from annotator.nlp.accuracy.reports import REPORTS, Choices, named_tags
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.scoring import Judgement

_OTHER_THAN_STORED = ("no_punct", "by", "leave_out")


class Breakdown(OfParses):
    report: ClassVar[str]
    model = forms.TypedChoiceField(coerce=int, error_messages=NOT_SCORED)
    field_order = ("model", "on", "by", "leave_out")

    def prepare(self) -> None:
        super().prepare()
        models = [(result.model, self.model_name(result)) for result in self.curve.results[::-1]]
        self.offer("model", models, self.default_result.model)

    def tables(self) -> list[Table]:
        stored = self.evaluation.breakdowns.get("reports")
        is_usual = self.chosen["scheme"] == self.usual_scheme
        if stored and is_usual and not any(map(self.chosen.get, _OTHER_THAN_STORED)):
            return [Table.from_json(table) for table in stored[self.report]]
        return self._afresh()[2]

    def samples(self, address: CellAddress) -> list[Sample]:
        gold, judgement, tables = self._afresh()
        return gold.samples(evidence_at(tables, address), [judgement])

    def warning(self) -> str:
        if overlap := self.evaluation.overlap:
            return f"This model learned from {overlap:,} of these sentences, so it scores too high."
        return ""

    @cached_property
    def evaluation(self) -> Evaluation:
        result = self.curve.of_model(self.chosen["model"])
        assert result, "the form offers only the models on this curve"
        return self.evaluation_of(result)

    def _afresh(self) -> tuple[Gold, Judgement, list[Table]]:
        model, gold = self.evaluation.model, Gold.of(self.evaluation)
        judgement = self.judge(gold, gold.parsed_by(model))
        choices = Choices(
            group_by=self.chosen.get("by") or None,
            left_out=named_tags(self.chosen.get("leave_out", "")),
            unknown=frozenset(StoredParses(model).unknown_forms()),
        )
        return gold, judgement, REPORTS[self.report](judgement, choices)


class Scores(Breakdown):
    title, report = "Scores", "scores"
    by = forms.CharField(
        label="Group by comment",
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": "such as subdomain"}),
    )


class Relations(Breakdown):
    title, report = "Relations", "relations"


class PartsOfSpeech(Breakdown):
    title, report = "Parts of speech", "words"


class Structure(Breakdown):
    title, report = "Tree shape", "structure"


class Tagger(Breakdown):
    title, report = "Tagger", "tagger"
    leave_out = forms.CharField(
        label="Tags to leave out",
        required=False,
        max_length=500,
        widget=forms.TextInput({"placeholder": "such as X, SYM"}),
    )
