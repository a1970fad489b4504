"""The approved data by word, and by the tags that each relation links."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from annotator.accounts.models import Project
from annotator.nlp.search.clustering import UNDEFINED, cluster_table
from annotator.nlp.search.cues import label_text
from annotator.nlp.search.regexes import escaped
from annotator.nlp.search.syntax import quoted, read_request
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.search.queries.search import APPROVED, Scope, Search

RELATION_KEYS = ("Head.upos", "X.upos")
NO_TAG = "(none)"  # of an untagged word, or of the root's head
_WORD_KEYS = ("X.lemma", "X.upos", "X.form")


@dataclass(frozen=True)
class Entry:
    lemma: str  # or the form, where there is none
    tag: str
    forms: list[tuple[str, int]]  # the commonest first
    tests: str

    @property
    def count(self) -> int:
        return sum(count for _, count in self.forms)

    def pattern(self, form: str | None = None) -> str:
        return f"pattern {{ X [{self.tests}{f', form={quoted(form)}' if form else ''}] }}"


def lexicon(project: Project, start: str = "", *, ambiguous: bool = False) -> list[Entry]:
    """The commonest first. An `ambiguous` form has several lemmas or tags."""
    test = f"/{escaped(start)}.*/i"
    node = f"X [form={test}]|[lemma={test}]" if start else "X []"
    clusters = _approved(project, f"pattern {{ {node}; * -> X }}", _WORD_KEYS)
    readings = Counter(form for _, _, form in clusters)
    forms = defaultdict(list)
    for (lemma, tag, form), count in clusters.most_common():
        if readings[form] > 1 or not ambiguous:
            forms[lemma, tag, form if lemma == UNDEFINED else ""].append((form, count))
    entries = [
        Entry(form or lemma, "" if tag == UNDEFINED else tag, counted, _tests(lemma, tag, form))
        for (lemma, tag, form), counted in forms.items()
    ]
    return sorted(entries, key=lambda entry: (-entry.count, entry.lemma))


def lexicon_table(entries: list[Entry]) -> Table:
    rows = [
        Row(entry.lemma, [Cell(entry.tag), Cell(form), Cell(count)])
        for entry in entries
        for form, count in entry.forms
    ]
    return Table("lexicon", "Lexicon", "", "lemma", ["upos", "form", "count"], rows)


def relation_counts(project: Project) -> list[tuple[str, int]]:
    clusters = _approved(project, "pattern { e: Head -> X }", ("e.label",))
    return sorted((label, count) for (label,), count in clusters.items())


def relation_pattern(relation: str) -> str:
    """Without a relation, every arc between two words."""
    if relation:
        return f"pattern {{ Head -[{label_text(relation)}]-> X }}"
    return "pattern { Head -> X; * -> Head }"


def relation_table(project: Project, relation: str) -> Table:
    clusters = _approved(project, relation_pattern(relation), RELATION_KEYS)
    named = {
        tuple(NO_TAG if tag == UNDEFINED else tag for tag in tags): count
        for tags, count in clusters.items()
    }
    table = cluster_table(Counter(named), RELATION_KEYS)
    title = f"{relation or 'All relations'}: head's tag by dependent's tag"
    return replace(table, key="relations", title=title, heading="Head \\ dependent")


def _approved(project: Project, text: str, keys: tuple[str, ...]) -> Counter[tuple[str, ...]]:
    request = read_request(text, language=project.language)
    return Search(project, request, Scope(status=APPROVED), keys).totals().clusters


def _tests(lemma: str, tag: str, form: str) -> str:
    word = f"form={quoted(form)}, !lemma" if form else f"lemma={quoted(lemma)}"
    return f"{word}, {'!upos' if tag == UNDEFINED else f'upos={quoted(tag)}'}"
