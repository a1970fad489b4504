"""What pages and the API can ask of any analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict

from annotator.accounts.models import Project
from annotator.corpora.queries.inventory import scheme_of
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Evidence, Table, find_table
from annotator.nlp.treebank.scoring import Scheme
from annotator.nlp.treebank.tree import Tree

_SUBJECT_FIELDS = ("on", "model", "first", "second", "experiment")


class NothingYet(InputError):
    """The project lacks the data for an analysis. The message says how to get it."""


class CellAddress(NamedTuple):
    table: str
    row: str
    column: str


@dataclass(frozen=True)
class Sample:
    """One of the sentences behind a figure."""

    sentence: int  # its id
    gold: Tree
    parses: Sequence[tuple[str, Tree]]  # named, and over the gold words
    word_ids: Sequence[int]  # the words that the figure is about
    wrong: bool


class Analysis(forms.Form):
    """Choices that are left out get their defaults, so `data` always names the whole view."""

    title: ClassVar[str]
    data: QueryDict

    def __init__(self, project: Project, data: QueryDict) -> None:
        super().__init__(data.copy(), label_suffix="")
        self.project = project
        self._subjects: list[str] = []
        for name in set(self.data) - set(self.fields):
            del self.data[name]
        self.prepare()

    def prepare(self) -> None:
        """Offer the choices that the project has, or raise NothingYet."""

    def tables(self) -> list[Table]:
        raise NotImplementedError

    def samples(self, address: CellAddress) -> Sequence[Sample]:
        raise NotImplementedError

    def warning(self) -> str:
        """What a reader should know before trusting the tables. Ask after `tables`."""
        return ""

    def subject(self) -> str:
        """What is being looked at, such as a model and its test data."""
        return " · ".join(self._subjects)

    def offer(self, name: str, choices: Sequence[tuple[Any, str]], default: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        if not self.data.get(name):
            defaults = default if isinstance(default, list) else [default]
            self.data.setlist(name, [str(value) for value in defaults])
        if name in _SUBJECT_FIELDS:
            self._subjects += [label for value, label in choices if str(value) == self.data[name]]

    def check(self) -> None:
        if not self.is_valid():
            faults = (f"{name}: {' '.join(map(str, found))}" for name, found in self.errors.items())
            raise InputError(" ".join(faults))

    @property
    def chosen(self) -> dict[str, Any]:
        self.check()
        return self.cleaned_data


class Scoring(Analysis):
    """An analysis that compares trees, and so needs to know what counts as the same."""

    scheme = forms.ChoiceField(label="Labels")
    no_punct = forms.BooleanField(label="Without punctuation", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.usual_scheme = scheme_of(self.project)
        schemes = [("ud", "UD, without subtypes"), ("conllx", "Whole, with subtypes")]
        self.offer("scheme", schemes, self.usual_scheme)

    @property
    def scoring(self) -> tuple[Scheme, bool]:
        """The scheme, and whether punctuation counts."""
        return self.chosen["scheme"], not self.chosen["no_punct"]


def evidence_at(tables: Sequence[Table], address: CellAddress) -> Evidence | None:
    return find_table(tables, address.table).cell(address.row, address.column).evidence


@dataclass(frozen=True)
class NamedSample(Sample):
    """No tree is gold here, so the first has its author's name too."""

    name: str
