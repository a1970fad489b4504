"""What is wrong with a tree, by the rules of the corpus that it stands in."""

from functools import cached_property

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, Sentence
from annotator.corpora.queries.inventory import inventory
from annotator.corpora.queries.validation import findings_in
from annotator.nlp.treebank.structure import Problem, Severity, find_problems, is_whole_tree
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.validation import (
    TESTS_ACROSS_SENTENCES,
    Finding,
    as_warnings,
    inventory_findings,
    ud_findings,
)


def repeated_id_message(sent_id: str) -> str:
    return f"Another sentence of this corpus also has the sent_id {sent_id}."


def structural_problems(sentence: Sentence, tree: Tree) -> list[Problem]:
    problems = find_problems(tree, several_roots=sentence.corpus.has_own_labels)
    sent_id = tree.comment("sent_id")
    twins = Sentence.objects.filter(corpus=sentence.corpus_id, sent_id=sent_id, merged_into=None)
    if sent_id and twins.exclude(pk=sentence.pk).exists():
        problems.append(Problem(Severity.WARNING, repeated_id_message(sent_id)))
    return problems


def editor_warnings(sentence: Sentence, tree: Tree) -> list[Problem]:
    """A tree's own warnings. The saved tree also gets those that the report found in context."""
    warnings = LinguisticChecker(sentence.project).warnings(sentence.corpus, tree)
    if tree.tokens != sentence.saved_tree.tokens:
        return warnings
    reported = findings_in(sentence).filter(test__regex=TESTS_ACROSS_SENTENCES)
    found = (Problem(Severity.WARNING, each.message, each.word or None) for each in reported)
    return list(dict.fromkeys([*warnings, *found]))


class LinguisticChecker:
    """Reads a project's inventory once, for any number of trees."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._forbidden = set(project.labels.filter(allowed=False).values_list("column", "value"))

    def warnings(self, corpus: Corpus, tree: Tree) -> list[Problem]:
        """UD's validator needs a whole tree; a project's own inventory does not."""
        findings = self.label_findings(corpus, tree)
        if not corpus.has_own_labels and is_whole_tree(tree, several_roots=False):
            findings += ud_findings(tree, self._project.language)
        return as_warnings(findings)

    def label_findings(self, corpus: Corpus, tree: Tree) -> list[Finding]:
        """Forbidden labels, and outside UD also the labels that the project has never used."""
        known = self._known if corpus.has_own_labels else {}
        return list(inventory_findings(tree, known, self._forbidden))

    @cached_property
    def _known(self) -> dict[str, set[str]]:
        entries = inventory(self._project)
        return {column: {entry.value for entry in rows} for column, rows in entries.items()}
