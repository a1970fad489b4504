"""Two models, or a model and another parser's output, on the same sentences."""

from collections.abc import Callable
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
from annotator.learning.queries.held_out import StoredParses
from annotator.nlp.accuracy.comparison import comparison_tables
from annotator.nlp.accuracy.overlay import matching_part, parsed_in
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.tree import Tree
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
        files = self.project.outside_parses.filter(split=self.curve.split).defer("packed_conllu")
        self.outside_parses = [
            file for file in files if file.domain.current.pk == self.curve.domain_id
        ]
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
        return self._shared.samples(evidence_at(self.tables(), address), self._judgements)

    def warning(self) -> str:
        sides = self.chosen["first"], self.chosen["second"]
        if sides[0] == sides[1]:
            return "Both sides are the same. Choose another model, or add another parser's output."
        inflated = [r.number for r in self.curve.results if r.overlap and str(r.model) in sides]
        warnings = [f"Model {number} learned from some of these sentences." for number in inflated]
        shared, total = len(self._shared.trees), len(self.gold.trees)
        if shared < total:
            warnings.append(
                f"Only the {shared:,} of {total:,} sentences that both sides have parsed are "
                "compared. The others were added later."
            )
        return " ".join(warnings)

    def text_to_parse(self) -> str:
        """The gold sentences' words, for another parser."""
        return "".join(write_treebank(tree.without_annotation() for tree in self.gold.trees))

    @cached_property
    def gold(self) -> Gold:
        return Gold.of(self.evaluation_of(self.default_result))

    @cached_property
    def _sides(self) -> list[ParserModel | RunningText]:
        return [_side(self.chosen[name]) for name in ("first", "second")]

    @cached_property
    def _shared(self) -> Gold:
        """The gold sentences that both sides have parsed."""
        gold = self.gold
        for side in self._sides:
            gold = gold.only(_has_parsed(side, gold))
        if not gold.trees:
            raise InputError(
                f"The two sides have parsed none of the same sentences of {self.curve.name}. "
                "Choose a newer model, or add the other parser's output on the present sentences."
            )
        return gold

    @cached_property
    def _judgements(self) -> list[Judgement]:
        return [self.judge(self._shared, _parse(side, self._shared)) for side in self._sides]


def _side(choice: str) -> ParserModel | RunningText:
    if not choice.startswith(_FILE):
        return ParserModel.objects.get(pk=choice)
    file = OutsideParse.objects.get(pk=choice.removeprefix(_FILE))
    return RunningText(read_text(unpack(file.packed_conllu), file.name), file.name)


def _has_parsed(side: ParserModel | RunningText, gold: Gold) -> Callable[[Tree], bool]:
    if isinstance(side, RunningText):
        return parsed_in(gold.trees, side.sentences)
    texts = StoredParses(side).texts
    return lambda tree: tree.words_hash in texts


def _parse(side: ParserModel | RunningText, gold: Gold) -> RunningText:
    if isinstance(side, RunningText):
        return RunningText(matching_part(gold.trees, side.sentences), side.name)
    return gold.parsed_by(side)


def side_of(file: OutsideParse) -> str:
    return f"{_FILE}{file.pk}"


def access_outside_parse(user: User, pk: int, need: Role) -> OutsideParse:
    parse = get_object_or_404(OutsideParse.objects.defer("packed_conllu"), pk=pk)
    require_role(parse.project, user, need)
    return parse
