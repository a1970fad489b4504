"""Two models, or a model and another parser's output, on the same sentences."""

from functools import cached_property

from django import forms
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Role, User
from annotator.accounts.queries import require_role
from annotator.accuracy.queries.gold import Gold
from annotator.accuracy.queries.held_out import NOT_SCORED, OfParses
from annotator.corpora.queries.analysis import CellAddress, Sample, evidence_at
from annotator.db.packing import unpack
from annotator.learning.models import OutsideParse, ParserModel
from annotator.nlp.accuracy.comparison import comparison_tables
from annotator.nlp.accuracy.overlay import matching_part
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.writing import write_treebank

_FILE = "file-"


class Comparison(OfParses):
    """A side is a model's id, or `file-` and an outside parse's id."""

    title = "Compare"
    first = forms.ChoiceField(error_messages=NOT_SCORED)
    second = forms.ChoiceField(error_messages=NOT_SCORED)
    field_order = ("first", "second", "on")

    def prepare(self) -> None:
        super().prepare()
        files = self.project.outside_parses.filter(split=self.curve.split, domain=self.curve.domain)
        self.outside_parses = list(files.defer("packed_conllu"))
        sides = [
            *((side_of(file), file.name) for file in self.outside_parses),
            *((str(result.model), self.model_name(result)) for result in self.curve.results[::-1]),
        ]
        latest = self.default_result
        self.offer("first", sides, self.curve.comparable_with(latest)[0].model)
        self.offer("second", sides, latest.model)

    def tables(self) -> list[Table]:
        return comparison_tables(*self._judgements)

    def samples(self, address: CellAddress) -> list[Sample]:
        return self.gold.samples(evidence_at(self.tables(), address), self._judgements)

    def warning(self) -> str:
        sides = self.chosen["first"], self.chosen["second"]
        if sides[0] == sides[1]:
            return "Both sides are the same. Choose another model, or add another parser's output."
        inflated = [r.number for r in self.curve.results if r.overlap and str(r.model) in sides]
        return " ".join(f"Model {n} learned from some of these sentences." for n in inflated)

    def text_to_parse(self) -> str:
        """The gold sentences' words, for another parser."""
        return "".join(write_treebank(tree.without_annotation() for tree in self.gold.trees))

    @cached_property
    def gold(self) -> Gold:
        return Gold.of(self.evaluation_of(self.default_result))

    @cached_property
    def _judgements(self) -> list[Judgement]:
        return [self.judge(self.gold, self._parse(self.chosen[s])) for s in ("first", "second")]

    def _parse(self, side: str) -> RunningText:
        if not side.startswith(_FILE):
            return self.gold.parsed_by(ParserModel.objects.get(pk=side))
        file = OutsideParse.objects.get(pk=side.removeprefix(_FILE))
        sentences = read_text(unpack(file.packed_conllu), file.name)
        return RunningText(matching_part(self.gold.trees, sentences), file.name)


def side_of(file: OutsideParse) -> str:
    return f"{_FILE}{file.pk}"


def access_outside_parse(user: User, pk: int, need: Role) -> OutsideParse:
    parse = get_object_or_404(OutsideParse.objects.defer("packed_conllu"), pk=pk)
    require_role(parse.project, user, need)
    return parse
