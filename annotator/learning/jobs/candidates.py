"""A newly trained parser, with what it was trained on."""

from dataclasses import dataclass
from functools import cached_property

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import GoldRow, amount_corrected, rows_to_learn
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.lineage import learned_hashes
from annotator.nlp.parsing.parser import Parser


@dataclass(frozen=True)
class TrainingData:
    """The project's training data at one moment."""

    rows: list[GoldRow]
    corrected: tuple[int, int]  # sentences and words

    @classmethod
    def of(cls, project: Project) -> "TrainingData":
        return cls(rows_to_learn(project), amount_corrected(project))

    @property
    def revision_ids(self) -> list[int]:
        return [row.revision for row in self.rows]

    @property
    def words(self) -> int:
        return sum(row.words for row in self.rows)

    def only(self, revision_ids: set[int]) -> "TrainingData":
        rows = [row for row in self.rows if row.revision in revision_ids]
        return TrainingData(rows, self.corrected)

    def has_rows_beyond(self, revision_ids: list[int]) -> bool:
        return not set(revision_ids).issuperset(self.revision_ids)


@dataclass(frozen=True)
class Candidate:
    parser: Parser
    kind: ModelKind
    parent: ParserModel | None
    data: TrainingData
    seconds: float
    note: str = ""  # for people, before the reason why it serves or not
    undertrained: bool = False  # its time ran out before it was usable

    @property
    def origin(self) -> ParserModel | None:
        return self.parent.starting_point if self.parent else None

    @cached_property
    def learned_rows(self) -> list[GoldRow]:
        """A recipe such as "Target only" leaves some of the training data out."""
        return [row for row in self.data.rows if not self.parser.learned.isdisjoint(row.hashes)]

    @cached_property
    def inherited(self) -> set[str]:
        return learned_hashes(self.parent) if self.parent else set()

    @cached_property
    def learned(self) -> set[str]:
        """The hashes of all texts that it or its ancestors trained on, in any earlier wording."""
        return self.inherited.union(self.parser.learned, *(row.hashes for row in self.learned_rows))
