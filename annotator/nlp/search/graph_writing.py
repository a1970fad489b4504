"""Turns a graph that rules have changed back into CoNLL-U lines, or says why it cannot be one."""

from collections import defaultdict
from dataclasses import replace

from annotator.nlp.search.commands import check_value
from annotator.nlp.search.features import ANCHOR, EMPTY_FORM, WORDFORM
from annotator.nlp.search.graph import ARC, UNDERSCORE, Arc, Graph, Refused
from annotator.nlp.search.labels import ENHANCED, label_part
from annotator.nlp.treebank.carrying import move_mirrored_deps
from annotator.nlp.treebank.graph import deps_order
from annotator.nlp.treebank.references import with_references
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items


def sentence_of(graph: Graph) -> tuple[Tree, dict[str, str]]:
    """The sentence, and the ID in it of each node. Lines that no rule wrote to are kept."""
    ids = _numbered(graph) if graph.is_reworded else {id: id for id in graph.order}
    lines = _lines(graph, ids)
    if not graph.is_reworded:
        return graph.sentence.with_words(lines.values()), ids
    has_graph = any(line.deps != BLANK for line in lines.values())
    known = {token.id for token in graph.sentence.tokens}
    for id, line in lines.items():
        if has_graph and id not in known and line.deps == BLANK and line.head != BLANK:
            line = line._replace(deps=f"{line.head}:{line.deprel}")
        lines[id] = _renumbered(line, ids, known)
    return replace(graph.sentence, tokens=_with_multiword_tokens(graph, lines)), ids


def _numbered(graph: Graph) -> dict[str, str]:
    ids, words, empty_nodes = {ANCHOR.id: ANCHOR.id}, 0, 0
    for id in graph.order[1:]:
        is_empty = graph.value(id, WORDFORM) == EMPTY_FORM
        words, empty_nodes = (words, empty_nodes + 1) if is_empty else (words + 1, 0)
        ids[id] = f"{words}.{empty_nodes}" if is_empty else str(words)
    if not words:
        raise Refused("The sentence would have no words left.")
    return ids


def _lines(graph: Graph, ids: dict[str, str]) -> dict[str, Token]:
    """The nodes in order, with their arcs in HEAD, DEPREL and DEPS. IDs are still the graph's."""
    incoming = defaultdict(list)
    for arc in sorted(arc for arc in graph.arcs if arc.target in graph.written):
        incoming[arc.target].append(arc)
    if incoming[ANCHOR.id]:
        raise Refused("An edge would lead to the anchor. Ask for [upos] in the pattern.")
    lines = {id: graph.nodes[id] for id in graph.order[1:]}
    for id in graph.written.keys() & lines.keys():
        lines[id] = _with_arcs(lines[id], incoming[id], graph.written[id], ids)
    before = Tree(tuple(token for token in graph.sentence.tokens if token.id in lines))
    after = Tree(tuple(lines[token.id] for token in before.tokens))
    return lines | {word.id: word for word in move_mirrored_deps(before, after)[0].words}


def _with_arcs(line: Token, arcs: list[Arc], written: frozenset[str], ids: dict[str, str]) -> Token:
    name = ids[line.id]
    for arc in arcs:
        check_value("label", arc.label, is_label=True)
        if not label_part(arc.label, "1"):
            raise Refused(f"The edge to word {name} would have no label.")
    basic = [arc for arc in arcs if not arc.label.startswith(ENHANCED)]
    if "deps" in written:
        items = (f"{a.source}:{a.label.removeprefix(ENHANCED)}" for a in arcs if a not in basic)
        line = line._replace(deps=join_items(sorted(items, key=deps_order)))
    if basic and "." in name + ids.get(basic[0].source, ""):
        raise Refused("An empty node can only have enhanced edges.")
    if ARC not in written:
        return line
    if "." in name:
        return line._replace(head=BLANK, deprel=BLANK)
    if len(basic) > 1:
        raise Refused(f"Word {name} would have two heads. Delete its edge first.")
    if not basic:
        raise Refused(f"Word {name} would have no head.")
    return line._replace(head=basic[0].source, deprel=basic[0].label)


def _renumbered(line: Token, ids: dict[str, str], known: set[str]) -> Token:
    """References to deleted nodes are dropped. What never named a node stays as it is."""
    renamed = with_references(line, lambda id: ids.get(id, None if id in known else id))
    if "." in renamed.head:
        raise Refused("An empty node can only have enhanced edges.")
    if renamed.deps != line.deps:
        arcs = sorted(split_items(renamed.deps), key=deps_order)
        renamed = renamed._replace(deps=join_items(arcs))
    if {f"{WORDFORM}={line.form}", f"{WORDFORM}={EMPTY_FORM}"} & set(split_items(line.misc)):
        renamed = renamed.with_misc(WORDFORM, None)
    return renamed._replace(id=ids[line.id])


def _with_multiword_tokens(graph: Graph, lines: dict[str, Token]) -> tuple[Token, ...]:
    """A word whose `textform` is `_` belongs to one token with the word before it."""
    tokens: list[list[str]] = []
    for id in (id for id, line in lines.items() if line.is_word):
        if tokens and graph.text_forms.get(id) == BLANK:
            tokens[-1].append(id)
        else:
            tokens.append([id])
    earlier = {str(t.span.start): t for t in graph.sentence.tokens if t.is_multiword}
    ranges = {}
    for first, *others in tokens:
        if others:
            ranges[first] = _range(graph, lines, [first, *others], earlier.get(first))
        elif first in earlier and not earlier[first].space_after:
            lines[first] = lines[first].with_misc("SpaceAfter", "No")
    return tuple(each for id, line in lines.items() for each in (ranges.get(id), line) if each)


def _range(graph: Graph, lines: dict[str, Token], words: list[str], old: Token | None) -> Token:
    """The line of a multiword token. It takes over `SpaceAfter=No` from its words."""
    first, last = lines[words[0]], lines[words[-1]]
    form = graph.text_forms.get(words[0]) or "".join(lines[id].form for id in words)
    token = old or Token("", "", extra=(BLANK,) * len(first.extra))
    # A word that was split had the mark; of words that were joined, the last one had it.
    known = {each.id for each in graph.sentence.tokens}
    ending = next((lines[id] for id in reversed(words) if id in known), last)
    if not (ending.space_after and last.space_after):
        token = token.with_misc("SpaceAfter", "No")
    for id in words:
        if not lines[id].space_after:
            lines[id] = lines[id].with_misc("SpaceAfter", None)
    return token._replace(id=f"{first.id}-{last.id}", form=BLANK if form == UNDERSCORE else form)
