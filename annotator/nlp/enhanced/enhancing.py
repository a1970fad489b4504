"""Gives a sentence an enhanced graph, and keeps that in step with later edits to its tree."""

from collections.abc import Container, Mapping

from annotator.nlp.enhanced.conventions import Conventions
from annotator.nlp.enhanced.deriving import Graph, Question, derive
from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.graph import Arc, arcs_of, connected, kept_connected, with_arcs
from annotator.nlp.treebank.tree import Token, Tree, main_type

_Labels = dict[str, str]  # one word's relations, by head


def enhanced(tree: Tree, conventions: Conventions) -> Tree:
    """Fill DEPS from the basic tree. Arcs to and from empty nodes cannot be derived, and stay."""
    graph = _predicted(tree, conventions)
    arcs = {
        word.id: [Arc(str(head), label) for head, label in graph[int(word.id)].items()]
        for word in tree.words
        if not _hangs_on_empty_node(word)
    }
    return connected(with_arcs(tree, arcs), conventions.has_gapping)


def followed(before: Tree, after: Tree, conventions: Conventions, own: Container[str] = ()) -> Tree:
    """Bring the derived arcs of `after` up to date with what has changed since `before`.

    An arc goes when the tree no longer gives a reason for it, and comes when the tree newly does.
    Arcs that the tree never explained, and what a person removed or relabelled, stay as they are.
    So do the words in `own`.
    """
    if [word[:8] for word in before.words] == [word[:8] for word in after.words]:
        return after
    sources = counterparts(before, after)
    ids = {"0": "0"} | {source.id: node for node, source in sources.items()}
    old, new = _Reasons(before, conventions, ids), _Reasons(after, conventions)
    arcs = {
        word.id: _followed_arcs(word, sources.get(word.id), old, new)
        for word in after.words
        if word.id not in own
    }
    return kept_connected(with_arcs(after, arcs), before)


def words_with_new_deps(before: Tree, after: Tree) -> set[str]:
    """The words whose DEPS an edit has set, apart from renumbering."""
    sources = counterparts(before, after)

    def is_unchanged(word: Token) -> bool:
        arcs = {Arc(sources[h].id if h in sources else h, label) for h, label in arcs_of(word)}
        return not arcs or (word.id in sources and arcs == set(arcs_of(sources[word.id])))

    return {word.id for word in after.words if not is_unchanged(word)}


class _Reasons:
    """The arcs that a tree suggests, with their heads under the IDs of the edited sentence."""

    def __init__(
        self, tree: Tree, conventions: Conventions, ids: Mapping[str, str] | None = None
    ) -> None:
        def generous(question: Question) -> str | None:
            if question.clues[0] == "ref" and not _has_ref(tree.words[question.word - 1]):
                return conventions.answer(question)
            return conventions.answer(question) or next(iter(question.labels.values()), None)

        self._ids = ids
        self._likely, self._possible = _predicted(tree, conventions), derive(tree, generous)

    def follow(self, head: object) -> str:
        return str(head) if self._ids is None else self._ids.get(str(head), "")

    def likely(self, word: Token) -> _Labels:
        return {self.follow(head): label for head, label in self._likely[int(word.id)].items()}

    def explain(self, word: Token, arc: Arc) -> bool:
        """Whether the tree gives a reason for an arc, even one that the conventions leave out."""
        possible = [(word.head, word.deprel), *self._possible[int(word.id)].items()]
        return self.likely(word).get(arc.head) == arc.relation or any(
            (self.follow(head), main_type(label)) == (arc.head, main_type(arc.relation))
            for head, label in possible
        )


def _followed_arcs(word: Token, source: Token | None, old: _Reasons, new: _Reasons) -> list[Arc]:
    had = {old.follow(head): label for head, label in arcs_of(source)} if source else {}
    was_likely, likely = old.likely(source) if source else {}, new.likely(word)
    arcs = [
        arc
        for arc in arcs_of(word)
        if not (source and had.get(arc.head) == arc.relation and old.explain(source, arc))
        or new.explain(word, arc)
    ]
    if _hangs_on_empty_node(word):
        return arcs
    for head in was_likely.keys() | likely.keys():
        present = dict(arcs).get(head)
        is_derived = present == was_likely.get(head) == had.get(head)
        is_obsolete = present is None and head in had and head in dict(arcs_of(word))
        is_moved = head == word.head and _is_moved_mirror(word, present, source, old)
        if is_moved or ((is_derived or is_obsolete) and was_likely.get(head) != likely.get(head)):
            arcs = [arc for arc in arcs if arc.head != head]
            arcs += [Arc(head, likely[head])] if head in likely else []
    return arcs


def _is_moved_mirror(word: Token, label: str | None, source: Token | None, old: _Reasons) -> bool:
    """Whether a word's basic arc changed, and DEPS has only a mechanical copy of it so far."""
    if source and (old.follow(source.head), source.deprel) == (word.head, word.deprel):
        return False
    if label in (None, word.deprel) or source is None:
        return label in (None, word.deprel)
    derived = old.likely(source).get(old.follow(source.head), "")
    return label == word.deprel + derived.removeprefix(source.deprel)


def _predicted(tree: Tree, conventions: Conventions) -> Graph:
    graph = derive(tree, conventions.answer)
    for arcs in graph.values() if conventions.has_gapping else ():
        arcs.update({head: "dep" for head, label in arcs.items() if main_type(label) == "orphan"})
    return graph


def _hangs_on_empty_node(word: Token) -> bool:
    return any("." in arc.head for arc in arcs_of(word))


def _has_ref(word: Token) -> bool:
    return any(arc.relation == "ref" for arc in arcs_of(word))
