"""What a project's models are scored on, and the parses of it that they have stored."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from annotator.accounts.models import Project
from annotator.corpora.models import Split
from annotator.corpora.queries.datasets import GoldRow, HeldOutSets, held_out_sets
from annotator.corpora.queries.inventory import scheme_of
from annotator.learning.models import ParserModel
from annotator.nlp.treebank.scoring import Scheme


@dataclass(frozen=True)
class HeldOutData:
    """The dev and test sentences at one moment, and how labels are compared on them."""

    sets: HeldOutSets
    scheme: Scheme

    @classmethod
    def of(cls, project: Project) -> "HeldOutData":
        return cls(held_out_sets(project), scheme_of(project))

    @cached_property
    def digest(self) -> str:
        listing = [(key, [row.revision for row in rows]) for key, rows in self.sets.items()]
        return hashlib.sha256(repr((self.scheme, listing)).encode()).hexdigest()

    @cached_property
    def rows(self) -> list[GoldRow]:
        return [row for rows in self.sets.values() for row in rows]

    @cached_property
    def dev(self) -> list[GoldRow]:
        return [row for row in self.rows if row.split == Split.DEV]


class StoredParses:
    """One model's parses, by `words_hash`. Only the groups that are asked for are read."""

    def __init__(self, model: ParserModel) -> None:
        self._groups = model.held_out_parses
        self._group_of: dict[str, int] = {}
        for pk, texts in self._groups.values_list("pk", "texts"):
            self._group_of |= dict.fromkeys(texts.split(), pk)
        self.texts = self._group_of.keys()

    def conllu(self, texts: Iterable[str]) -> dict[str, str]:
        """Those of the texts that it has, and perhaps others."""
        wanted = {self._group_of[text] for text in texts if text in self._group_of}
        groups = self._groups.filter(pk__in=wanted).defer("texts", "packed_unknown")
        return {text: tree for group in groups for text, tree in group.trees.items()}

    def unknown_forms(self) -> set[str]:
        groups = self._groups.defer("texts", "packed_trees")
        return {form for group in groups for form in group.unknown}
