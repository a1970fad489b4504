"""Scores models on a project's dev and test data as it stands at one moment.

A model is scored on the sentences that it has parsed: all of them while it has its file, and
afterwards those whose parses it stored. Its scores therefore depend only on the present gold, and
not on the changes that led there.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import F

from annotator.accounts.models import Project
from annotator.corpora.models import HELD_OUT, Sentence, Split
from annotator.corpora.queries.datasets import GoldRow, load_trees
from annotator.corpora.queries.graphs import Graphs
from annotator.db.packing import pack
from annotator.learning.actions.parser_models import Assessment, Result
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import HeldOutParses, ParserModel, Snapshot
from annotator.learning.queries.held_out import HeldOutData, StoredParses
from annotator.learning.queries.lineage import learned_among
from annotator.learning.queries.queue import in_held_out_order, open_sentences
from annotator.nlp.accuracy.counts import Counts, correct_arcs, sentence_counts, unpack_counts
from annotator.nlp.accuracy.reports import breakdowns, vocabulary
from annotator.nlp.enhanced.enhancing import enhanced
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.scoring import Judgement, judge
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_sentence

MAX_UPCOMING = 300  # held-out sentences parsed before their approval, to keep the curve whole
_PARSES_A_GROUP = 200


class Scorer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.data = HeldOutData.of(project)
        self._trees: dict[int, Tree] = {}

    def assess_new(self, parser: Parser, learned: set[str], progress: Progress) -> Assessment:
        parses = self._parse(parser, [*self.trees(self.data.rows), *self._upcoming()], progress)
        results = []
        for key, rows in self.data.sets.items():
            judged = self._judge(rows, parses)
            known = set(filter(parser.knows, vocabulary(self.trees(rows))))
            counts, overlap = sentence_counts(judged), _overlap(rows, learned)
            results.append(Result(*key, rows, counts, overlap, breakdowns(judged, known), False))
        overlap = _overlap(self.data.rows, learned)
        return Assessment(self.data, results, overlap, _in_groups(parser, parses))

    def assess_again(self, model: ParserModel) -> Assessment:
        """Only the sentences that are new or changed since its last evaluation are judged."""
        stored, texts = StoredParses(model), self._texts
        parses: dict[str, Tree] = {}
        new_parses = []
        if model.file and (
            missing := [row for row in self.data.rows if texts[row.revision] not in stored.texts]
        ):
            parser = load_parser(model)
            parses = self._parse(parser, self.trees(missing), no_progress)
            new_parses = _in_groups(parser, parses)
        parsed = stored.texts | parses.keys()
        counts, series = self._stored_counts(model)
        learned = self._learned.get(model.pk, set())
        results = []
        for key, whole_set in self.data.sets.items():
            if not (rows := [row for row in whole_set if texts[row.revision] in parsed]):
                continue
            details: dict[str, Any] = {}
            if changed := [row for row in rows if row.revision not in counts]:
                wanted = {texts[row.revision] for row in changed} - parses.keys()
                conllu = stored.conllu(wanted)
                parses |= {text: read_sentence(conllu[text]) for text in wanted}
                judged = self._judge(changed, parses)
                ids = (row.revision for row in changed)
                counts.update(zip(ids, sentence_counts(judged), strict=True))
                # Pages compute the breakdowns that are not stored, which takes them longer.
                if model.pk == self._project.serving_id and len(changed) == len(rows):
                    unknown = stored.unknown_forms().union(*(each.unknown for each in new_parses))
                    details = breakdowns(judged, vocabulary(self.trees(rows)) - unknown)
            revisions, overlap = [row.revision for row in rows], _overlap(rows, learned)
            is_stored = series.get(key) == (
                Snapshot.digest_of(revisions, self.data.scheme),
                overlap,
            )
            in_order = np.array([counts[revision] for revision in revisions])
            results.append(Result(*key, rows, in_order, overlap, details, is_stored))
        return Assessment(self.data, results, _overlap(self.data.rows, learned), new_parses)

    def dev_counts(self, assessment: Assessment) -> list[int] | None:
        """Words with the right arc in each dev sentence, if the model has parsed them all."""
        dev = (result for result in assessment.results if result.split == Split.DEV)
        counts = [count for result in dev for count in correct_arcs(result.counts)]
        return counts if len(counts) == len(self.data.dev) else None

    def las(self, parser: Parser, rows: Sequence[GoldRow]) -> float:
        """On any approved sentences. Nothing is stored."""
        parses = self._parse(parser, self.trees(rows), no_progress)
        return self._judge(rows, parses).scores()["LAS"]

    def trees(self, rows: Sequence[GoldRow]) -> list[Tree]:
        unread = [row.revision for row in rows if row.revision not in self._trees]
        self._trees.update(zip(unread, load_trees(unread), strict=True))
        return [self._trees[row.revision] for row in rows]

    @cached_property
    def _texts(self) -> dict[int, str]:
        """Each revision's `words_hash`. A sentence's row has it, unless a draft came later."""
        held_out = Sentence.objects.filter(project=self._project, split__in=HELD_OUT)
        texts = dict(held_out.filter(approved=F("revision")).values_list("approved", "words_hash"))
        others = [row for row in self.data.rows if row.revision not in texts]
        pairs = zip(others, self.trees(others), strict=True)
        return texts | {row.revision: tree.words_hash for row, tree in pairs}

    @cached_property
    def _learned(self) -> dict[int, set[str]]:
        return learned_among(self._project, {each for row in self.data.rows for each in row.hashes})

    def _stored_counts(
        self, model: ParserModel
    ) -> tuple[dict[int, Counts], dict[tuple[str, int], tuple[str, int]]]:
        """The counts by revision, and each set's snapshot digest and overlap."""
        evaluations = model.evaluations.filter(scheme=self.data.scheme).select_related("snapshot")
        counts: dict[int, Counts] = {}
        series = {}
        for each in evaluations.defer("breakdowns", "scores"):
            if each.packed_counts:
                rows = unpack_counts(each.packed_counts)
                counts.update(zip(each.snapshot.revision_ids, rows, strict=True))
                series[each.split, each.domain_id] = (each.snapshot.digest, each.overlap)
        return counts, series

    def _upcoming(self) -> list[Tree]:
        waiting = open_sentences(self._project).filter(split__in=HELD_OUT, approved=None)
        first = in_held_out_order(waiting, self._project).values_list("revision", flat=True)
        return load_trees(first[:MAX_UPCOMING])

    def _parse(self, parser: Parser, trees: Iterable[Tree], progress: Progress) -> dict[str, Tree]:
        texts = {tree.words_hash: Tree(tree.tokens) for tree in trees}
        several_roots = None if self.data.scheme == "conllx" else False
        parses = {}
        parsed = parser.annotate(texts.values(), several_roots=several_roots)
        for key, tree in zip(texts, parsed, strict=True):
            parses[key] = self._with_derived_graph(tree)
            progress(len(parses) / len(texts))
        return parses

    def _with_derived_graph(self, parse: Tree) -> Tree:
        """For ELAS. Nothing of the gold graph may be left in it."""
        if not self._graphs:
            return parse
        tokens = (token._replace(deps=BLANK) for token in parse.tokens if not token.is_empty_node)
        return enhanced(Tree(tuple(tokens)), self._graphs.conventions)

    @cached_property
    def _graphs(self) -> Graphs:
        return Graphs(self._project)

    def _judge(self, rows: Sequence[GoldRow], parses: dict[str, Tree]) -> Judgement:
        gold = self.trees(rows)
        return judge(gold, [parses[tree.words_hash] for tree in gold], scheme=self.data.scheme)


def _overlap(rows: Sequence[GoldRow], learned: set[str]) -> int:
    return sum(not learned.isdisjoint(row.hashes) for row in rows) if learned else 0


def _in_groups(parser: Parser, parses: dict[str, Tree]) -> list[HeldOutParses]:
    texts, groups = list(parses), []
    for start in range(0, len(texts), _PARSES_A_GROUP):
        trees = {text: parses[text] for text in texts[start : start + _PARSES_A_GROUP]}
        unknown = [form for form in sorted(vocabulary(trees.values())) if not parser.knows(form)]
        groups.append(
            HeldOutParses(
                texts=" ".join(trees),
                packed_trees=pack({text: write_sentence(tree) for text, tree in trees.items()}),
                packed_unknown=pack(unknown),
            )
        )
    return groups
