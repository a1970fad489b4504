"""How the approved data annotates a word, and where else a correction would apply."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from annotator.corpora.models import Sentence, Split
from annotator.nlp.search.clustering import NO_RELATION, UNDEFINED
from annotator.nlp.search.generalising import any_case, rules_like
from annotator.nlp.search.syntax import read_request, read_rules
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.search.queries.search import APPROVED, Scope, Search

_ROWS = 5
_PAIR = "Head <-> X"
_COLUMNS = {
    "X.upos": "upos",
    "X.lemma": "lemma",
    "X.feats": "feats",
    "e.label": "deprel",
    _PAIR: "deprel",
}


@dataclass(frozen=True)
class Precedent:
    annotation: str
    count: int
    is_current: bool  # the tree in the editor has it too
    address: str  # of the search that shows them
    cells: dict[str, str]  # what following it would set on the word, by column; may be empty


@dataclass(frozen=True)
class Precedents:
    title: str
    total: int
    rows: list[Precedent]


@dataclass(frozen=True)
class Similar:
    description: str
    rule: str
    count: int


def precedents(sentence: Sentence, tree: Tree, id: int) -> list[Precedents]:
    """Counts in training data only, since copying from dev or test would inflate the scores."""
    scope = Scope(status=APPROVED, split=Split.TRAIN, other_than=sentence.pk)
    parts = list(scope.parts(sentence.project))

    def asked(
        title: str, clauses: str, keys: dict[str, str], spell: Callable[[Sequence[str]], str]
    ) -> Precedents:
        """`keys` has the values in the editor's tree."""
        text = f"pattern {{ {clauses} }}"
        request = read_request(text, language=sentence.project.language)
        search = Search(sentence.project, request, scope, list(keys))
        clusters: Counter[tuple[str, ...]] = search.totals(parts).clusters
        current = tuple(UNDEFINED if value == "_" else value for value in keys.values())
        rows = [
            Precedent(
                spell(values),
                count,
                values == current,
                _address(sentence, text, keys, values),
                _cells(keys, values),
            )
            for rank, (values, count) in enumerate(clusters.most_common())
            if rank < _ROWS or values == current
        ]
        return Precedents(title, clusters.total(), rows)

    word = tree.words[id - 1]
    above = word.head_id or 0
    head = tree.words[above - 1] if 0 < above <= len(tree.words) else None
    node = f"X [{any_case(word.form)}]"
    arc = {"e.label": word.deprel, "Head.upos": head.upos if head else UNDEFINED}
    found = [
        asked("Relation", f"{node}; e: Head -> X", arc, _spell_arc),
        asked("Tag and lemma", node, {"X.upos": word.upos, "X.lemma": word.lemma}, _spell_values),
        asked("Features", node, {"X.feats": word.feats}, _spell_values),
    ]
    if head:
        side = "X << Head" if id < int(head.id) else "Head << X"
        near = f"length(X,Head) <= {abs(id - int(head.id)) + 2}"
        pair = f"{node}; Head [{any_case(head.form)}]; {side}; {near}"
        found.insert(0, asked(f"Near “{head.form}”", pair, {_PAIR: word.deprel}, _spell_pair))
    return found


def similar_cases(sentence: Sentence, before: Tree, after: Tree, id: int) -> list[Similar]:
    """The ways to generalise a correction that match in other sentences."""
    scope = Scope(other_than=sentence.pk)
    likenesses = rules_like(before, after, id)
    parts = list(scope.parts(sentence.project)) if likenesses else []
    found: list[Similar] = []
    for description, rule in dict.fromkeys(likenesses):
        request = read_rules(rule, language=sentence.project.language)[0].request
        count = Search(sentence.project, request, scope).totals(parts).matches
        if count and count not in [each.count for each in found]:
            found.append(Similar(description, rule, count))
    return found


def _address(sentence: Sentence, text: str, keys: dict[str, str], values: Sequence[str]) -> str:
    query = {"q": text, "status": APPROVED, "split": Split.TRAIN, "other_than": str(sentence.pk)}
    for number, (key, value) in enumerate(zip(keys, values, strict=True), start=1):
        query |= {f"key{number}": key, f"value{number}": value}
    return f"{reverse('search', args=[sentence.project_id])}?{urlencode(query)}"


def _cells(keys: dict[str, str], values: Sequence[str]) -> dict[str, str]:
    """A pair that is not linked, or is linked the other way, gives no relation to copy."""
    return {
        _COLUMNS[key]: BLANK if value == UNDEFINED else value
        for key, value in zip(keys, values, strict=True)
        if key in _COLUMNS and not (key == _PAIR and (value == NO_RELATION or value[:1] == "-"))
    }


def _spell_values(values: Sequence[str]) -> str:
    return " · ".join(value for value in values if value != UNDEFINED) or "none"


def _spell_arc(values: Sequence[str]) -> str:
    return " of ".join(value for value in values if value != UNDEFINED)


def _spell_pair(values: Sequence[str]) -> str:
    if values[0] == NO_RELATION:
        return "not linked"
    return f"heads it, as {values[0][1:]}" if values[0].startswith("-") else values[0]
