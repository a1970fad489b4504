"""Puts dropped pronouns into a marked tree, as empty nodes of its enhanced graph."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from annotator.nlp.treebank.graph import deps_order
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items
from annotator.nlp.zerosubjects.impersonal import is_impersonal
from annotator.nlp.zerosubjects.pronouns import Pronouns, verb_group
from annotator.nlp.zerosubjects.verbs import is_subject, mark_of, overruling, predicate_of, relation

_IMPERSONAL_RELATIONS = ("expl:impers", "expl:pass")


def with_pronouns(sentence: Tree, pronouns: Pronouns, impersonal: Collection[str]) -> Tree:
    """Adds the dropped pronouns to a complete tree. Calling it again adds nothing."""
    sentence = _with_enhanced_graph(sentence)
    words = sentence.words
    nodes: dict[str, str] = {}  # by their predicates' IDs
    for predicate in _subjectless(sentence):
        group = verb_group(words, predicate)
        head, agreement = group[-1], pronouns.agreement(group)
        if "Number" not in agreement or _is_impersonal(sentence, group, agreement, impersonal):
            continue
        is_passive = any(word.deprel == "aux:pass" for word in group[:-1])
        arc = f"{head.id}:nsubj{':pass' * is_passive}"
        if _is_coordinated(sentence, head, agreement, pronouns):
            if head.head in nodes:
                sentence = _with_arc(sentence, nodes[head.head], arc)
                continue
            if _has_subject(sentence, head.head):
                continue
        node = pronouns.node(_free_id(sentence, group), agreement, arc)
        sentence = _with_node(sentence, node)
        nodes[head.id] = node.id
    return sentence


def _with_enhanced_graph(sentence: Tree) -> Tree:
    """Fills DEPS from the basic tree.

    UD requires it in a file with empty nodes, without `orphan`.
    """
    words = []
    for word in sentence.words:
        arcs = split_items(word.deps) or [f"{word.head}:{word.deprel}"]
        kept = {f"{arc.split(':')[0]}:dep" if _is_orphan(arc) else arc for arc in arcs}
        deps = word.deps if kept == set(split_items(word.deps)) else _cell(kept)
        words.append(word._replace(deps=deps))
    return sentence.with_words(words)


def _is_orphan(arc: str) -> bool:
    return arc.split(":")[1:2] == ["orphan"]


def _subjectless(sentence: Tree) -> Iterator[int]:
    """The predicates of verbs marked as having a zero subject, unless an arc already gives them
    one.
    """
    words = sentence.words
    zero = (place for place, word in enumerate(words) if mark_of(word))
    for predicate in sorted({predicate_of(words, place) for place in zero}):
        is_denied = any(overruling(word) is False for word in verb_group(words, predicate))
        if not is_denied and not _has_subject(sentence, words[predicate].id):
            yield predicate


def _has_subject(sentence: Tree, predicate_id: str) -> bool:
    for token in sentence.tokens:
        arcs = [f"{token.head}:{token.deprel}", *split_items(token.deps)]
        for head, _, deprel in (arc.partition(":") for arc in arcs):
            if head == predicate_id and is_subject(deprel):
                return True
    return False


def _is_impersonal(
    sentence: Tree, group: list[Token], agreement: dict[str, str], listed: Collection[str]
) -> bool:
    children = [sentence.words[child - 1] for child in sentence.children(int(group[-1].id))]
    if any(child.deprel in _IMPERSONAL_RELATIONS for child in children):
        return True
    # A preposition hangs from its noun, and so is the verb's grandchild.
    ids = {word.id for word in (*group, *children)}
    beside = [word.form.lower() for word in sentence.words if word.head in ids]
    return any(is_impersonal(listed, word.lemma.lower(), agreement, beside) for word in group)


def _is_coordinated(
    sentence: Tree, head: Token, agreement: dict[str, str], pronouns: Pronouns
) -> bool:
    """Whether the predicate shares the subject of an earlier conjunct with the same agreement."""
    if relation(head) != "conj" or head.head == "0":
        return False
    first = pronouns.agreement(verb_group(sentence.words, int(head.head) - 1))
    return bool(first) and all(first.get(name, value) == value for name, value in agreement.items())


def _free_id(sentence: Tree, group: list[Token]) -> str:
    """An unused ID for an empty node: before the predicate, and outside multiword tokens."""
    first = min(int(word.id) for word in group)
    spans = (token.span for token in sentence.tokens if token.is_multiword)
    after = next((span.start for span in spans if first in span), first) - 1
    taken = sum(token.id.startswith(f"{after}.") for token in sentence.tokens)
    return f"{after}.{taken + 1}"


def _with_node(sentence: Tree, node: Token) -> Tree:
    following = int(node.id.partition(".")[0]) + 1
    tokens = sentence.tokens
    at = next(i for i, t in enumerate(tokens) if not t.is_empty_node and t.span.start == following)
    node = node._replace(extra=(BLANK,) * len(tokens[at].extra))
    return replace(sentence, tokens=(*tokens[:at], node, *tokens[at:]))


def _with_arc(sentence: Tree, node_id: str, arc: str) -> Tree:
    node = next(token for token in sentence.tokens if token.id == node_id)
    return sentence.with_words([node._replace(deps=_cell({*split_items(node.deps), arc}))])


def _cell(arcs: set[str]) -> str:
    return join_items(sorted(arcs, key=deps_order))
