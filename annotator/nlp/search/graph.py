"""A sentence as Grew sees it while rules run: nodes in order, and edges that need not be a tree."""

import copy
from collections import defaultdict
from typing import NamedTuple

from annotator.nlp.search.features import (
    ANCHOR,
    EMPTY_FORM,
    TEXTFORM,
    WORDFORM,
    feature_of,
    with_feature,
)
from annotator.nlp.search.labels import ENHANCED
from annotator.nlp.treebank.tree import BLANK, MAX_WORDS, Token, Tree, split_items

ARC = "arc"  # a word's head and relation, which are right or wrong together
UNDERSCORE = "UNDERSCORE"  # Grew's textform for `_`, since `_` means "inside a multiword token"


class Refused(Exception):
    """This match cannot be rewritten. The message says why."""


class Arc(NamedTuple):
    source: str
    label: str
    target: str


class Graph:
    """A node keeps the ID that it had in `sentence`, wherever it moves. The anchor's is 0.

    A multiword token is no node: its form is the `textform` of its first word.
    """

    def __init__(self, sentence: Tree) -> None:
        self.sentence = sentence
        self.nodes = {t.id: t for t in (ANCHOR, *sentence.tokens) if not t.is_multiword}
        self.order = list(self.nodes)
        self.arcs = {arc for token in self.nodes.values() for arc in _arcs_to(token)}
        self.text_forms = _text_forms(sentence)
        self.written: dict[str, frozenset[str]] = defaultdict(frozenset)  # even if nothing changed
        self.is_reworded = False  # its words or multiword tokens may differ from the sentence's
        self._last_id = 10 * MAX_WORDS

    def copy(self) -> "Graph":
        twin = copy.copy(self)
        for name in ("nodes", "order", "arcs", "text_forms", "written"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def differs_from(self, other: "Graph") -> bool:
        parts = ("arcs", "nodes", "order", "text_forms")
        return any(getattr(self, name) != getattr(other, name) for name in parts)

    def value(self, id: str, feature: str) -> str | None:
        if feature == TEXTFORM:
            return self.text_forms.get(id)
        if feature == "deprel":
            labels = (arc.label for arc in self.arcs if arc.target == id)
            return min((each for each in labels if not each.startswith(ENHANCED)), default=None)
        value = feature_of(self.nodes[id], feature)
        if feature == WORDFORM and value is None:
            return EMPTY_FORM if "." in id else self.nodes[id].form
        return value

    def set_value(self, id: str, feature: str, value: str | None) -> None:
        self.written[id] |= {feature}
        self.is_reworded |= feature in (TEXTFORM, WORDFORM)
        if feature == TEXTFORM:
            self.text_forms[id] = value
        else:
            self.nodes[id] = with_feature(self.nodes[id], feature, value)

    def replace_arc(self, old: Arc | None, new: Arc | None) -> None:
        if old:
            self.arcs.discard(old)
        if new:
            self.arcs.add(new)
        for arc in filter(None, (old, new)):
            self.written[arc.target] |= {"deps" if arc.label.startswith(ENHANCED) else ARC}

    def add_node(self) -> str:
        """Returns the ID of a new node, which has no place yet."""
        if len(self.nodes) > MAX_WORDS:
            raise Refused(f"The sentence would have over {MAX_WORDS:,} words.")
        self._last_id += 1
        id, extra = str(self._last_id), (BLANK,) * len(self.sentence.tokens[0].extra)
        self.nodes[id] = Token(id, BLANK, extra=extra)
        return id

    def unorder(self, id: str) -> None:
        if id == ANCHOR.id:
            raise Refused("The anchor cannot be moved or deleted. Ask for [upos] in the pattern.")
        self.is_reworded = True
        if id in self.order:
            self.order.remove(id)

    def insert(self, id: str, beside: str, *, after: bool) -> None:
        self.unorder(id)
        if beside not in self.order or (beside == ANCHOR.id and not after):
            raise Refused("A node can only be placed beside a word, or after the anchor.")
        self.order.insert(self.order.index(beside) + after, id)

    def delete_node(self, id: str) -> None:
        self.unorder(id)
        for arc in [arc for arc in self.arcs if id in (arc.source, arc.target)]:
            if arc.label.startswith(ENHANCED):
                self.arcs.discard(arc)  # not marked as written: it may still follow its basic arc
            else:
                self.replace_arc(arc, None)
        del self.nodes[id]
        self.written.pop(id, None)


def _arcs_to(token: Token) -> list[Arc]:
    enhanced = (item.partition(":") for item in split_items(token.deps))
    arcs = [Arc(head, ENHANCED + label, token.id) for head, _, label in enhanced]
    return arcs if token.head == BLANK else [*arcs, Arc(token.head, token.deprel, token.id)]


def _text_forms(sentence: Tree) -> dict[str, str | None]:
    forms: dict[str, str | None] = dict.fromkeys((t.id for t in sentence.tokens), BLANK)
    for token in sentence.surface_tokens:
        forms[token.id.partition("-")[0]] = UNDERSCORE if token.form == BLANK else token.form
    return forms
