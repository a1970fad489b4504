"""Puts single known arcs into a tree, without making a cycle or a second root."""

from annotator.nlp.treebank.tree import BLANK, Token, Tree

ROOT = "0"


def with_arcs_of(tree: Tree, known: Tree, *, several_roots: bool) -> Tree:
    """The tree with every arc of `known`, which has the same words, blank heads, and no cycle.

    Where a known arc would close a cycle or add a root, the two words swap roles, as they do when
    a person attaches one in the editor.
    """
    words = {word.id: word for word in tree.words}
    pinned: set[str] = set()
    for arc in (word for word in known.words if word.head != BLANK):
        old = words[arc.id]
        cycle = _way_up(words, arc.head, arc.id)
        if freed := next((each for each in cycle if each not in pinned), None):
            words[freed] = _attached(words[freed], old.head, old.deprel)
        if arc.head == ROOT != old.head and not several_roots:
            for root in [word for word in words.values() if word.head == ROOT]:
                words[root.id] = _attached(root, arc.id, old.deprel)
        words[arc.id] = _attached(old, arc.head, arc.deprel)
        pinned.add(arc.id)
    return tree.with_words(words.values())


def contradicts(known: Tree, word: str, head: str, *, several_roots: bool) -> bool:
    """Whether an arc would make a cycle, or a second root, with the other arcs of `known`."""
    words = {each.id: each for each in known.words}
    if head == ROOT:
        return not several_roots and any(e.head == ROOT and e.id != word for e in known.words)
    return head == word or bool(_way_up(words, head, word))


def _way_up(words: dict[str, Token], start: str, ancestor: str) -> list[str]:
    """The words from `start` up to just below `ancestor`, or none if that is not above it."""
    way: list[str] = []
    while start in words and start != ancestor and start not in way:
        way.append(start)
        start = words[start].head
    return way if start == ancestor else []


def _attached(word: Token, head: str, relation: str) -> Token:
    """DEPS follows where it only repeated the arc."""
    is_mirrored = word.deps == f"{word.head}:{word.deprel}"
    deps = f"{head}:{relation}" if is_mirrored else word.deps
    return word._replace(head=head, deprel=relation, deps=deps)
