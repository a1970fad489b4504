"""An audit's result: the machine's frozen trees, scored against people's corrections."""

from collections.abc import Sequence
from functools import cached_property

from django import forms
from django.http import QueryDict

from annotator.accuracy.queries.catalogue import ACCURACY
from annotator.accuracy.queries.gold import Gold
from annotator.audits.models import Audit
from annotator.audits.queries.samples import audited_sentences
from annotator.corpora.queries.analysis import CellAddress, NothingYet, Sample, Scoring, evidence_at
from annotator.nlp.accuracy.reports import REPORTS, Choices
from annotator.nlp.audits.cells import has_same_lines, with_cells
from annotator.nlp.audits.estimate import estimate_table
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.tree import Tree

_FEW_RUNS = 10
_BREAKDOWNS = ("relations", "words", "structure", "tagger")


class AuditReport(Scoring):
    title = "Audit"
    field_order = ("report",)
    report = forms.ChoiceField(label="Errors by")

    def __init__(self, audit: Audit, data: QueryDict) -> None:
        self.audit = audit
        self._sample = audited_sentences(audit)
        self._checked = [(each, each.check.tree) for each in self._sample if each.check]
        self._scored = [
            (each, corrected, machine)
            for each, corrected in self._checked
            if (machine := _over_same_text(each.original, corrected))
        ]
        super().__init__(audit.corpus.project, data)

    def prepare(self) -> None:
        if not self._scored:
            raise NothingYet(
                "The estimate appears once a sentence of the sample is checked: approve it in "
                "the editor, or import the corrected workbook."
            )
        has_trees = any(word.head_id for _, tree, _ in self._scored for word in tree.words)
        reports = [(name, ACCURACY[name].title) for name in _BREAKDOWNS]
        self.offer("report", reports, "relations" if has_trees else "tagger")
        super().prepare()

    def tables(self) -> list[Table]:
        runs = [each.run for each, _, _ in self._scored]
        estimate = estimate_table(self._judgement, runs, len(runs) / self.audit.population)
        return [estimate, *REPORTS[self.chosen["report"]](self._judgement, Choices())]

    def samples(self, address: CellAddress) -> Sequence[Sample]:
        ids = [each.sentence.pk for each, _, _ in self._scored]
        gold = Gold(ids, [corrected for _, corrected, _ in self._scored])
        return gold.samples(evidence_at(self.tables(), address), [self._judgement])

    def warning(self) -> str:
        notes = []
        if len(self._checked) < len(self._sample):
            notes.append(
                f"Only {len(self._checked):,} of {len(self._sample):,} sentences are checked. "
                "The estimate holds for the corpus once all are."
            )
        if resegmented := len(self._checked) - len(self._scored):
            notes.append(f"Left out, as people split, merged or reworded them: {resegmented:,}.")
        runs = len({each.run for each, _, _ in self._scored})
        if runs < _FEW_RUNS and len(self._scored) < self.audit.population:
            notes.append(f"With fewer than {_FEW_RUNS} runs of sentences, the intervals are rough.")
        return " ".join(notes)

    @cached_property
    def _judgement(self) -> Judgement:
        gold = RunningText([corrected for _, corrected, _ in self._scored], "Corrected")
        system = RunningText([machine for _, _, machine in self._scored], "Machine")
        return Judgement(gold, system, *self.scoring)


def _over_same_text(machine: Tree, corrected: Tree) -> Tree | None:
    """The machine's tree with any typos mended, or None if the two texts cannot be compared."""
    letters = {RunningText([tree], "").spelling.characters for tree in (machine, corrected)}
    if len(letters) == 1:
        return machine
    if has_same_lines(machine, corrected):
        return with_cells(machine, {(token.id, "form"): token.form for token in corrected.tokens})
    return None
