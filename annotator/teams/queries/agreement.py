"""Agreement among a project's annotators, on the sentences that the viewer may compare."""

from collections.abc import Sequence
from functools import cached_property

from django import forms
from django.http import QueryDict

from annotator.accounts.models import Project, User
from annotator.corpora.models import Annotation
from annotator.corpora.queries.analysis import (
    CellAddress,
    NamedSample,
    NothingYet,
    Sample,
    Scoring,
    evidence_at,
)
from annotator.corpora.queries.annotations import comparable_annotations
from annotator.nlp.tables.table import Example, Table
from annotator.nlp.teams.ratings import Passage, Ratings
from annotator.nlp.teams.report import agreement_tables
from annotator.nlp.teams.sway import sway_table
from annotator.nlp.treebank.reading import read_sentence


class TeamAgreement(Scoring):
    title = "Agreement"
    field_order = ("people",)
    people = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple)

    def __init__(self, project: Project, viewer: User, data: QueryDict) -> None:
        self._comparable = comparable_annotations(project, viewer)
        super().__init__(project, data)

    def prepare(self) -> None:
        shared = [rows for rows in self._comparable.values() if len(rows) > 1]
        names = sorted({row.author.username for rows in shared for row in rows})
        if not names:
            raise NothingYet(
                "Agreement appears once two people have each finished the same sentence. "
                "A manager chooses the share of sentences to annotate twice, in Settings."
            )
        self.offer("people", [(name, name) for name in names], names)
        super().prepare()

    def tables(self) -> list[Table]:
        overall, pairs, trend, *by_label = agreement_tables(self.ratings)
        return [overall, pairs, trend, *self._sway(), *by_label]

    def samples(self, address: CellAddress) -> Sequence[Sample]:
        evidence = evidence_at(agreement_tables(self.ratings), address)
        return [self._sample(example) for example in (evidence.examples() if evidence else ())]

    def warning(self) -> str:
        if (count := len(self._sentences)) < 20:
            return f"Only {count} sentence{'s' * (count > 1)} so far, so chance plays a large part."
        return ""

    @cached_property
    def ratings(self) -> Ratings:
        passages = [
            Passage(
                {row.author.username: [row.tree] for row in rows},
                max(row.created for row in rows).date().isoformat(),
            )
            for rows in self._sentences
        ]
        return Ratings(passages, *self.scoring)

    @cached_property
    def _sentences(self) -> list[list[Annotation]]:
        """Each sentence's trees by the chosen people, in the order of finishing."""
        people = self.chosen["people"]
        chosen = (
            [row for row in rows if row.author.username in people]
            for rows in self._comparable.values()
        )
        shared = [rows for rows in chosen if len(rows) > 1]
        if not shared:
            raise NothingYet("These people have not finished any sentence in common.")
        return sorted(shared, key=lambda rows: max(row.created for row in rows))

    def _sway(self) -> list[Table]:
        proposed = [row for rows in self._sentences for row in rows if row.proposal]
        seeing, blind = (
            [(row.tree, read_sentence(row.proposal)) for row in proposed if row.saw_proposal == saw]
            for saw in (True, False)
        )
        return [sway_table(seeing, blind, *self.scoring)] if proposed else []

    def _sample(self, example: Example) -> NamedSample:
        number, name = self.ratings.owners[example.sentence]
        trees = {who: each[0] for who, each in self.ratings.passages[number].versions.items()}
        first = trees.pop(name)
        sentence = self._sentences[number][0].sentence_id
        others = list(trees.items())
        return NamedSample(sentence, first, others, example.word_ids, example.wrong, name)
