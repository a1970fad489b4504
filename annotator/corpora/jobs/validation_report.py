"""The job that validates all of a project's saved trees as one treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from django.utils import timezone

from annotator.corpora.actions.validation import discard_other_reports
from annotator.corpora.models import Corpus, Sentence, ValidationFinding, ValidationReport
from annotator.corpora.queries.checking import LinguisticChecker
from annotator.corpora.queries.datasets import LazyTrees
from annotator.corpora.queries.validation import ERROR, MAX_LISTED, WARNING, Group, fingerprint
from annotator.db.bulk import insert_rows
from annotator.jobs.table import Run
from annotator.nlp.treebank.structure import Severity, find_problems
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.validation import Finding, TreebankValidator

_COLUMNS = ("report_id", "sentence_id", "revision_id", "test", "word", "message")
_STORED_AT_ONCE = 2000
_LONGEST_MESSAGE = 600
_WORDS_SHOWN = 6


class _Place(NamedTuple):
    sentence: int
    revision: int


@dataclass
class _Tally:
    first: Finding
    count: int = 0
    sentences: set[int] = field(default_factory=set)


def write_report(run: Run) -> dict[str, int]:
    writer = _ReportWriter(run)
    writer.write()
    discard_other_reports(writer.report)
    return {"sentences": writer.report.sentences}


class _ReportWriter:
    def __init__(self, run: Run) -> None:
        self._run, self._project = run, run.project
        # The fingerprint is taken first, so a save during the pass leaves the report out of date.
        self.report = ValidationReport.objects.create(
            project=self._project, fingerprint=fingerprint(self._project)
        )
        self._labels = LinguisticChecker(self._project)
        self._validator = TreebankValidator[_Place](self._project.language)
        self._tallies: dict[tuple[str, bool], _Tally] = {}
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        self._unstored: list[tuple[int, int, int, str, str, str]] = []

    def write(self) -> None:
        sentences = Sentence.objects.included().filter(project=self._project)
        ordered = sentences.order_by("corpus_id", "position")
        rows = list(ordered.values_list("pk", "revision", "corpus"))
        corpora = self._project.corpora.in_bulk()
        trees = LazyTrees(revision for _, revision, _ in rows)
        for done, ((pk, revision, corpus), tree) in enumerate(zip(rows, trees, strict=True)):
            if all(word.head == BLANK for word in tree.words):
                self.report.unannotated += 1
            else:
                self.report.sentences += 1
                self._check(_Place(pk, revision), corpora[corpus], tree)
            self._run.progress(done / len(rows))
        for finding in self._validator.finish():
            self._add(None, finding)
        self._store_findings()
        self.report.groups = [asdict(self._group(tally)) for tally in self._tallies.values()]
        self.report.finished = timezone.now()
        with self._run.fenced():
            self.report.save()

    def _check(self, here: _Place, corpus: Corpus, tree: Tree) -> None:
        found = [(here, finding) for finding in self._labels.label_findings(corpus, tree)]
        if corpus.has_own_labels:
            found += [(here, finding) for finding in _structural_findings(tree)]
        else:
            found += self._validator.check(tree, here)
        forms = {token.id: token.form for token in tree.tokens}
        for place, finding in found:
            self._add(place, finding)
            if place == here and finding.word:
                self._forms[finding.test][forms[finding.word][:40]] += 1

    def _add(self, place: _Place | None, finding: Finding) -> None:
        tally = self._tallies.setdefault((finding.test, finding.is_error), _Tally(finding))
        tally.count += 1
        if place is None:
            return
        tally.sentences.add(place.sentence)
        if tally.count <= MAX_LISTED:
            details = (finding.test, finding.word or "", finding.message[:_LONGEST_MESSAGE])
            self._unstored.append((self.report.pk, *place, *details))
        if len(self._unstored) >= _STORED_AT_ONCE:
            self._store_findings()

    def _store_findings(self) -> None:
        with self._run.fenced():
            insert_rows(ValidationFinding, _COLUMNS, self._unstored)
        self._unstored = []

    def _group(self, tally: _Tally) -> Group:
        test, message = tally.first.test, tally.first.message[:_LONGEST_MESSAGE]
        words = [form for form, _ in self._forms[test].most_common(_WORDS_SHOWN)]
        severity = ERROR if tally.first.is_error else WARNING
        return Group(test, severity, tally.count, len(tally.sentences), message, words)


def _structural_findings(tree: Tree) -> Iterator[Finding]:
    for problem in find_problems(tree, several_roots=True):
        is_error = problem.severity != Severity.WARNING
        test = "not-a-tree" if is_error else "malformed-cell"
        yield Finding(test, problem.message, problem.word, is_error)
