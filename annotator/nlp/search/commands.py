"""Runs a rule's commands on one match in a graph."""

from collections.abc import Iterator

from annotator.nlp.search import rule as rules
from annotator.nlp.search.features import TEXTFORM, WORDFORM, layered_name
from annotator.nlp.search.graph import Arc, Graph, Refused
from annotator.nlp.search.hits import Hit
from annotator.nlp.search.labels import label_part, label_passes, with_part
from annotator.nlp.search.request import META, Feature, Lookup, Term
from annotator.nlp.treebank.lines import MAX_TOKEN_CHARACTERS
from annotator.nlp.treebank.tree import split_items

_MAX_VALUE = MAX_TOKEN_CHARACTERS // 10
_WHOLE_CELLS = ("form", "lemma", "xpos", "feats", "misc", TEXTFORM)


def run_commands(rule: rules.Rule, hit: Hit, graph: Graph) -> None:
    """Changes `graph`. After Refused it is half changed, and must be thrown away."""
    application = _Application(rule, hit, graph)
    for command in rule.commands:
        application.run(command)


def check_value(name: str, value: str, *, is_label: bool) -> None:
    """A value must not break the line that it is written into."""
    is_cell = name in _WHOLE_CELLS and not is_label
    forbidden = "\t\r\n\0" + ("" if is_cell else "|") + (" " if is_label else "")
    if len(value) > _MAX_VALUE or value != value.strip() or set(value) & set(forbidden):
        raise Refused(f"{value[:40]!r} cannot be the value of {name}.")
    if name == "form" and not value and not is_label:
        raise Refused("A word cannot be left without a form.")


class _Application:
    def __init__(self, rule: rules.Rule, hit: Hit, graph: Graph) -> None:
        self._graph, self._lexicons = graph, rule.lexicons
        self._ids = dict(hit.nodes)
        self._edges = {name: Arc(*arc) for name, arc in hit.edges.items()}
        self._entries = {
            lookup.lexicon: lookup.entries([self._matched_value(term) for term in lookup.terms])
            for lookup in rule.request.pattern.clauses
            if isinstance(lookup, Lookup)
        }

    def run(self, command: rules.Command) -> None:
        if isinstance(command, rules.Assign):
            value = "".join(map(self._value, command.parts)) if command.parts else None
            self._assign(command.target, value)
        elif isinstance(command, rules.CopyFeatures):
            self._copy_features(command)
        elif isinstance(command, rules.AddEdge):
            self._add_edge(command)
        elif isinstance(command, rules.DeleteEdge):
            for arc in self._described(command):
                self._graph.replace_arc(arc, None)
        elif isinstance(command, rules.Shift):
            self._shift(command)
        elif isinstance(command, rules.PlaceNode):
            self._place(command)
        elif self._ids[command.name] in self._graph.nodes:
            self._graph.delete_node(self._ids[command.name])

    def _id(self, name: str) -> str:
        if self._ids[name] not in self._graph.nodes:
            raise Refused(f"{name} is used after it was deleted.")
        return self._ids[name]

    def _matched_value(self, term: Term) -> str | None:
        assert isinstance(term, Feature), "a lexicon is compared with features only"
        values = (self._feature(term.owner, name) for name in (term.name, *term.fallbacks))
        return next((value for value in values if value is not None), None)

    def _feature(self, owner: str, name: str) -> str | None:
        if owner == META:
            return self._graph.sentence.comment(name)
        if owner in self._edges:
            return label_part(self._edges[owner].label, name)
        return self._graph.value(self._id(owner), name)

    def _value(self, part: str | rules.Copy) -> str:
        if isinstance(part, str):
            return part
        owner, name = part.feature.owner, part.feature.name
        value: str | None
        if lexicon := self._lexicons.get(owner):
            entries = self._entries.get(lexicon, range(len(lexicon.entries)))
            value = lexicon.value(name, entries) if entries else None
        else:
            value = self._feature(owner, name)
        if value is None:
            raise Refused(f"{owner} has no {name} to copy.")
        return value[part.start : part.stop]

    def _assign(self, target: Feature, value: str | None) -> None:
        check_value(target.name, value or "", is_label=target.owner in self._edges)
        if target.owner not in self._edges:
            self._graph.set_value(self._id(target.owner), target.name, value or None)
            return
        arc = self._edges[target.owner]
        if arc not in self._graph.arcs:
            raise Refused(f"The edge {target.owner} was deleted before it was changed.")
        self._edges[target.owner] = arc._replace(label=with_part(arc.label, target.name, value))
        self._graph.replace_arc(arc, self._edges[target.owner])

    def _copy_features(self, command: rules.CopyFeatures) -> None:
        for name, place, value in list(self._entries_of(self._id(command.source))):
            if name != WORDFORM and all(test.over([name])[0] for test in command.names):
                own = self._feature(command.target, place)
                values = (own, value) if command.appends else (value, own)
                joined = command.separator.join(filter(None, values))
                self._assign(Feature(command.target, place), joined)

    def _entries_of(self, id: str) -> Iterator[tuple[str, str, str]]:
        """Of FEATS and MISC: each entry's name, a name that also says its column, and its value."""
        token = self._graph.nodes[id]
        for prefix, cell in (("__FEATS__", token.feats), ("__MISC__", token.misc)):
            for key, _, value in (item.partition("=") for item in split_items(cell)):
                if value:
                    yield layered_name(key), prefix + key, value

    def _add_edge(self, command: rules.AddEdge) -> None:
        label = ""
        for name, part in command.label:
            label = with_part(label, name, self._value(part))
        arc = Arc(self._id(command.source), label, self._id(command.target))
        self._edges[command.name] = arc
        self._graph.replace_arc(None, arc)

    def _described(self, command: rules.DeleteEdge) -> list[Arc]:
        if command.name:
            return [arc for arc in [self._edges[command.name]] if arc in self._graph.arcs]
        ends = (self._ids[command.source], self._ids[command.target])
        between = (arc for arc in self._graph.arcs if (arc.source, arc.target) == ends)
        return [arc for arc in between if label_passes(arc.label, command.label)]

    def _shift(self, shift: rules.Shift) -> None:
        """As in Grew, an edge between two of the rule's own nodes stays."""
        old, new, own = self._id(shift.source), self._id(shift.target), set(self._ids.values())
        for arc in [arc for arc in self._graph.arcs if old in (arc.source, arc.target)]:
            if not label_passes(arc.label, shift.label):
                continue
            if shift.incoming and arc.target == old and arc.source not in own:
                self._graph.replace_arc(arc, arc._replace(target=new))
            elif shift.outgoing and arc.source == old and arc.target not in own:
                self._graph.replace_arc(arc, arc._replace(source=new))

    def _place(self, command: rules.PlaceNode) -> None:
        if command.is_new:
            self._ids[command.name] = self._graph.add_node()
        if command.beside:
            self._graph.insert(
                self._id(command.name), self._id(command.beside), after=command.after
            )
        else:
            self._graph.unorder(self._id(command.name))
