"""One sentence while a rule's commands run on it. In between, it need not be a tree."""

from collections import defaultdict
from typing import NamedTuple

from annotator.nlp.search.features import feature_of, with_feature
from annotator.nlp.search.hits import Hit
from annotator.nlp.search.labels import ENHANCED, label_part, label_passes, with_part
from annotator.nlp.search.request import Feature
from annotator.nlp.search.rule import AddEdge, Assign, Command, Copy, DeleteEdge, Shift
from annotator.nlp.treebank.graph import deps_order
from annotator.nlp.treebank.lines import MAX_TOKEN_CHARACTERS
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items

ARC = "arc"  # a word's head and relation, which are right or wrong together
_MAX_VALUE = MAX_TOKEN_CHARACTERS // 10


class Refused(Exception):
    """This match cannot be rewritten. The message says why."""


class Arc(NamedTuple):
    source: str
    label: str
    target: str


class Graph:
    def __init__(self, sentence: Tree, hit: Hit) -> None:
        self._sentence, self._ids = sentence, hit.nodes
        self._named = {name: Arc(*arc) for name, arc in hit.edges.items()}
        self._nodes = {token.id: token for token in sentence.tokens if not token.is_multiword}
        self._arcs = {arc for token in self._nodes.values() for arc in _arcs_to(token)}
        self.written: dict[str, set[str]] = defaultdict(set)  # by ID, even if nothing changed

    def run(self, command: Command) -> None:
        if isinstance(command, Assign):
            parts = (self._copied(p) if isinstance(p, Copy) else p for p in command.parts)
            self._assign(command.target, "".join(parts) or None)
        elif isinstance(command, AddEdge):
            label = ""
            for test in command.label:
                label = with_part(label, test.feature, str(test.choices[0]))
            arc = Arc(self._ids[command.source], label, self._ids[command.target])
            self._named[command.name] = arc
            self._replace(None, arc)
        elif isinstance(command, DeleteEdge):
            for arc in self._described(command):
                self._replace(arc, None)
        else:
            self._shift(command)

    def result(self) -> Tree:
        if "0" in self.written:
            raise Refused("The match is the anchor, and not a word. Ask for [upos] in the pattern.")
        return self._sentence.with_words(self._rewritten(self._nodes[id]) for id in self.written)

    def _copied(self, copy: Copy) -> str:
        owner, name = copy.feature.owner, copy.feature.name
        if owner in self._named:
            value = label_part(self._named[owner].label, name)
        else:
            token = self._nodes.get(self._ids[owner])
            value = feature_of(token, name) if token else None
        if value is None:
            raise Refused(f"{owner} has no {name} to copy.")
        return value[copy.start : copy.stop]

    def _assign(self, target: Feature, value: str | None) -> None:
        _check_value(target, value or "", is_label=target.owner in self._named)
        if target.owner in self._named:
            arc = self._named[target.owner]
            if arc not in self._arcs:
                raise Refused(f"The edge {target.owner} was deleted before it was changed.")
            self._named[target.owner] = arc._replace(label=with_part(arc.label, target.name, value))
            self._replace(arc, self._named[target.owner])
            return
        id = self._ids[target.owner]
        self.written[id].add(target.name)
        if id in self._nodes:
            self._nodes[id] = with_feature(self._nodes[id], target.name, value)

    def _described(self, command: DeleteEdge) -> list[Arc]:
        if command.name:
            return [self._named[command.name]]
        ends = (self._ids[command.source], self._ids[command.target])
        between = (arc for arc in self._arcs if (arc.source, arc.target) == ends)
        return [arc for arc in between if label_passes(arc.label, command.label)]

    def _shift(self, shift: Shift) -> None:
        """As in Grew, an edge between two of the pattern's nodes stays."""
        old, new = self._ids[shift.source], self._ids[shift.target]
        matched = set(self._ids.values())
        for arc in [arc for arc in self._arcs if label_passes(arc.label, shift.label)]:
            if shift.incoming and arc.target == old and arc.source not in matched:
                self._replace(arc, arc._replace(target=new))
            elif shift.outgoing and arc.source == old and arc.target not in matched:
                self._replace(arc, arc._replace(source=new))

    def _replace(self, old: Arc | None, new: Arc | None) -> None:
        self._arcs = (self._arcs - {old}) | ({new} if new else set())
        for arc in filter(None, (old, new)):
            self.written[arc.target].add("deps" if arc.label.startswith(ENHANCED) else ARC)

    def _rewritten(self, token: Token) -> Token:
        incoming = sorted(arc for arc in self._arcs if arc.target == token.id)
        for arc in incoming:
            _check_value(Feature("", "label"), arc.label, is_label=True)
            if not label_part(arc.label, "1"):
                raise Refused(f"The edge to word {token.id} would have no label.")
        basic = [arc for arc in incoming if not arc.label.startswith(ENHANCED)]
        if "deps" in self.written[token.id]:
            enhanced = (arc for arc in incoming if arc not in basic)
            items = (f"{arc.source}:{arc.label.removeprefix(ENHANCED)}" for arc in enhanced)
            token = token._replace(deps=join_items(sorted(items, key=deps_order)))
        if ARC not in self.written[token.id]:
            return token
        if len(basic) > 1:
            raise Refused(f"Word {token.id} would have two heads. Delete its edge first.")
        if not basic:
            raise Refused(f"Word {token.id} would have no head.")
        if "." in token.id + basic[0].source:
            raise Refused("An empty node can only have enhanced edges.")
        return token._replace(head=basic[0].source, deprel=basic[0].label)


def _arcs_to(token: Token) -> list[Arc]:
    enhanced = (item.partition(":") for item in split_items(token.deps))
    arcs = [Arc(head, ENHANCED + label, token.id) for head, _, label in enhanced]
    return arcs if token.head == BLANK else [*arcs, Arc(token.head, token.deprel, token.id)]


def _check_value(target: Feature, value: str, *, is_label: bool) -> None:
    """A value must not break the line that it is written into."""
    is_cell = target.name in ("form", "lemma", "xpos", "feats", "misc") and not is_label
    forbidden = "\t\r\n\0" + ("" if is_cell else "|") + (" " if is_label else "")
    if len(value) > _MAX_VALUE or value != value.strip() or set(value) & set(forbidden):
        raise Refused(f"{value[:40]!r} cannot be the value of {target.name}.")
    if target.name == "form" and not value:
        raise Refused("A word cannot be left without a form.")
