"""Approved sentences with their ids, and the samples that a table's cell picks from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from annotator.corpora.models import Revision
from annotator.corpora.queries.analysis import Sample
from annotator.learning.models import Evaluation, ParserModel
from annotator.learning.queries.held_out import StoredParses
from annotator.nlp.accuracy.overlay import as_parsed
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Evidence
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.tree import Tree

_BATCH = 500


@dataclass(frozen=True)
class Gold:
    sentence_ids: list[int]
    trees: list[Tree]

    @classmethod
    def of_revisions(cls, revision_ids: Sequence[int]) -> "Gold":
        """In the order of their corpora and files, whenever they were approved."""
        fields = ("sentence__corpus", "sentence__position", "sentence", "conllu")
        rows = sorted(
            row
            for start in range(0, len(revision_ids), _BATCH)
            for row in Revision.objects.filter(
                pk__in=revision_ids[start : start + _BATCH]
            ).values_list(*fields)
        )
        return cls([row[2] for row in rows], [read_sentence(row[3]) for row in rows])

    @classmethod
    def of(cls, evaluation: Evaluation) -> "Gold":
        return cls.of_revisions(evaluation.snapshot.revision_ids)

    def only(self, wanted: Callable[[Tree], bool]) -> "Gold":
        places = [place for place, tree in enumerate(self.trees) if wanted(tree)]
        return Gold([self.sentence_ids[at] for at in places], [self.trees[at] for at in places])

    def parsed_by(self, model: ParserModel) -> RunningText:
        parses = StoredParses(model).conllu(tree.words_hash for tree in self.trees)
        if any(tree.words_hash not in parses for tree in self.trees):
            raise InputError(
                f"Model {model.number} never parsed some of these sentences, and its file has "
                "been pruned. Choose a newer model."
            )
        return RunningText([read_sentence(parses[t.words_hash]) for t in self.trees], str(model))

    def samples(self, evidence: Evidence | None, judged: Sequence[Judgement] = ()) -> list[Sample]:
        return [
            Sample(
                self.sentence_ids[example.sentence],
                self.trees[example.sentence],
                [(j.system.name, as_parsed(j, example.sentence)) for j in judged],
                example.word_ids,
                example.wrong,
            )
            for example in (evidence.examples() if evidence else ())
        ]
