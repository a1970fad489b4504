"""Scores models on a project's dev and test data as it stands at one moment."""

from functools import cached_property

from annotator.accounts.models import Project
from annotator.corpora.models import HELD_OUT, Split
from annotator.corpora.queries.datasets import digest_of_sets, held_out_sets, load_trees
from annotator.corpora.queries.inventory import scheme_of
from annotator.learning.actions.parser_models import Assessment, Result
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import ParserModel, Snapshot
from annotator.learning.queries.lineage import learned_hashes
from annotator.learning.queries.queue import in_held_out_order, open_sentences
from annotator.nlp.accuracy.reports import breakdowns, vocabulary
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.scoring import correct_per_sentence, judge
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

MAX_UPCOMING = 300  # held-out sentences parsed before their approval, to keep the curve whole


class Scorer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._sets = held_out_sets(project)
        self._scheme = scheme_of(project)
        self.digest = digest_of_sets(self._sets)

    @property
    def dev_sentences(self) -> int:
        return sum(len(rows) for (split, _), rows in self._sets.items() if split == Split.DEV)

    @property
    def dev_words(self) -> int:
        dev = (trees for (split, _), trees in self._gold.items() if split == Split.DEV)
        return sum(len(tree.words) for trees in dev for tree in trees)

    def assess_new(self, parser: Parser, learned: set[str], progress: Progress) -> Assessment:
        parses, unknown = self._parse(parser, self._texts | self._upcoming(), progress)
        return self._assessment(list(self._sets), parses, unknown, learned, detailed=True)

    def assess_again(self, model: ParserModel) -> Assessment:
        """A set with texts that the model never parsed, and no longer can, keeps its old scores."""
        parses, unknown = model.held_out_parses.trees, model.held_out_parses.unknown
        missing = {key: tree for key, tree in self._texts.items() if key not in parses}
        if missing and model.file:
            more_parses, more_unknown = self._parse(load_parser(model), missing, no_progress)
            parses, unknown = parses | more_parses, unknown | more_unknown
        scored = model.evaluations.values_list("split", "domain", "snapshot__digest")
        digests = {(split, domain): digest for split, domain, digest in scored}
        changed = [
            key
            for key, rows in self._sets.items()
            if digests.get(key) != Snapshot.digest_of(row.revision for row in rows)
            and all(tree.words_hash in parses for tree in self._gold[key])
        ]
        serves = model.pk == self._project.serving_id
        return self._assessment(changed, parses, unknown, learned_hashes(model), detailed=serves)

    def dev_counts(self, assessment: Assessment) -> list[int] | None:
        """Words with the right arc in each dev sentence, if the parses cover them all."""
        dev = [
            tree for (split, _), trees in self._gold.items() if split == Split.DEV for tree in trees
        ]
        if any(tree.words_hash not in assessment.parses for tree in dev):
            return None
        return correct_per_sentence(dev, _parses_of(dev, assessment.parses), scheme=self._scheme)

    @cached_property
    def _gold(self) -> dict[tuple[str, str], list[Tree]]:
        return {key: load_trees(row.revision for row in rows) for key, rows in self._sets.items()}

    @cached_property
    def _texts(self) -> dict[str, Tree]:
        return {tree.words_hash: tree for trees in self._gold.values() for tree in trees}

    def _upcoming(self) -> dict[str, Tree]:
        waiting = open_sentences(self._project).filter(split__in=HELD_OUT, approved=None)
        first = in_held_out_order(waiting, self._project).values_list("revision", flat=True)
        return {tree.words_hash: tree for tree in load_trees(first[:MAX_UPCOMING])}

    def _parse(
        self, parser: Parser, texts: dict[str, Tree], progress: Progress
    ) -> tuple[dict[str, str], set[str]]:
        parses = {}
        bare = (Tree(tree.tokens) for tree in texts.values())
        proposals = parser.parse(bare, several_roots=None if self._scheme == "conllx" else False)
        for key, proposal in zip(texts, proposals, strict=True):
            parses[key] = write_sentence(proposal.sentence)
            progress(len(parses) / len(texts))
        return parses, {form for form in vocabulary(texts.values()) if not parser.knows(form)}

    def _assessment(
        self,
        keys: list[tuple[str, str]],
        parses: dict[str, str],
        unknown: set[str],
        learned: set[str],
        *,
        detailed: bool,
    ) -> Assessment:
        """Breakdowns are most of the cost, and the pages can work out those that are not stored."""
        overlaps = {
            key: sum(not learned.isdisjoint(row.hashes) for row in rows)
            for key, rows in self._sets.items()
        }
        results = []
        for key in keys:
            gold = self._gold[key]
            judged = judge(gold, _parses_of(gold, parses), scheme=self._scheme)
            details = breakdowns(judged, known=vocabulary(gold) - unknown) if detailed else {}
            correct = judged.tally("LAS")[:, 0].tolist()
            results.append(
                Result(*key, self._sets[key], judged.scores(), details, correct, overlaps[key])
            )
        return Assessment(
            self.digest, results, list(self._sets), sum(overlaps.values()), parses, unknown
        )


def _parses_of(gold: list[Tree], parses: dict[str, str]) -> list[Tree]:
    return [read_sentence(parses[tree.words_hash]) for tree in gold]
