"""Some sentences as arrays: a row for each node, in order, and a row for each edge.

As in Grew, the nodes are the words, the empty nodes, and an anchor before them that heads the root.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, TypeVar, cast

import numpy as np

from annotator.nlp.search import features
from annotator.nlp.search.column import Column, Rows, spread
from annotator.nlp.search.graph import Graph
from annotator.nlp.search.labels import ENHANCED
from annotator.nlp.spelling import rough_key
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

SENTENCES_IN_INDEX = 1000  # few enough to build again after an edit, and to fit a CPU's cache
_FIELDS = Token._fields[:10]
_ANCHOR_LINE = "\t".join(features.ANCHOR[:10])
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Edges:
    sources: Rows
    targets: Rows
    labels: Column

    @property
    def basic(self) -> "Edges":
        kept = self.labels.mapped(lambda label: None if label.startswith(ENHANCED) else label).codes
        return Edges(self.sources[kept > 0], self.targets[kept > 0], self.labels.at(kept > 0))


@dataclass(frozen=True, eq=False)
class Index:
    starts: Rows  # each sentence's anchor, and then the number of nodes
    sentence_of: Rows
    columns: Mapping[str, Column]
    edges: Edges
    comments: Iterable[Sequence[str]]  # for each sentence
    derived: dict[str, Any] = field(default_factory=dict)  # what searches worked out, for the next

    @classmethod
    def of(cls, sentences: Sequence[Tree], extra_columns: Sequence[str] = ()) -> "Index":
        tokens = [token for sentence in sentences for token in (features.ANCHOR, *sentence.tokens)]
        return _build(_cells(tokens, extra_columns), [sentence.comments for sentence in sentences])

    @classmethod
    def of_graphs(cls, graphs: Sequence[Graph], extra_columns: Sequence[str] = ()) -> "Index":
        """From sentences in the middle of a strategy, which need not be trees."""
        tokens: list[Token] = []
        arcs, text_forms = [], []
        for graph in graphs:
            rows = {id: row for row, id in enumerate(graph.order, start=len(tokens))}
            tokens += map(graph.nodes.__getitem__, graph.order)
            text_forms += list(map(graph.text_forms.get, graph.order))
            arcs += [(rows[s], label, rows[t]) for s, label, t in sorted(graph.arcs) if s in rows]
        cells = _cells(tokens, extra_columns) | dict.fromkeys(
            ("head", "deps"), [BLANK] * len(tokens)
        )
        index = _build(cells, [graph.sentence.comments for graph in graphs])
        sources, targets = (np.array([arc[end] for arc in arcs], np.int32) for end in (0, 2))
        edges = Edges(sources, targets, Column.of(label for _, label, _ in arcs))
        relations, basic = np.zeros(index.size, np.int32), edges.basic
        relations[basic.targets] = basic.labels.codes
        index = replace(index, edges=edges)._with("deprel", Column(relations, basic.labels.values))
        return index._with(features.TEXTFORM, Column.of(text_forms))

    @classmethod
    def of_conllu(cls, texts: Sequence[str]) -> "Index":
        """From stored CoNLL-U. It skips the reader's checks, so it is much faster than `of`."""
        lines, comments = [], []
        for text in texts:
            own = text.rstrip("\n").split("\n")
            first = next(n for n, line in enumerate(own) if line[0] != "#")
            comments.append(own[:first])
            lines += [_ANCHOR_LINE, *own[first:]]
        cells = "\t".join(lines).split("\t") if lines else []
        return _build({name: cells[n::10] for n, name in enumerate(_FIELDS)}, comments)

    @property
    def size(self) -> int:
        return len(self.sentence_of)

    @property
    def sentence_count(self) -> int:
        return len(self.starts) - 1

    @property
    def words(self) -> Rows:
        """The rows that are neither anchors nor empty nodes."""
        kinds = self.columns["id"].mapped(lambda id: "word" if id.isdigit() and id != "0" else None)
        return np.flatnonzero(kinds.codes)

    @property
    def heads(self) -> Rows:
        """The row of each node's head in the basic tree, or -1."""
        heads, basic = np.full(self.size, -1, np.int32), self.edges.basic
        heads[basic.targets] = basic.sources
        return heads

    def id_of(self, row: int) -> str:
        return self.columns["id"].value(row) or ""

    def with_frequencies(self, counts: Mapping[str, int]) -> "Index":
        """`counts` says how often training had each form, by its `rough_key`."""

        def frequency(form: str) -> str | None:
            return None if form == features.ANCHOR_FORM else str(counts.get(rough_key(form), 0))

        return self._with(features.FREQUENCY, self.columns["form"].mapped(frequency))

    def with_confidences(self, confidences: Sequence[Sequence[float | None]]) -> "Index":
        """For each sentence, a value for each word."""
        shown = Column.of(None if each is None else str(each) for each in chain(*confidences))
        codes = np.zeros(self.size, np.int32)
        codes[self.words] = shown.codes
        given = Column(codes, shown.values).otherwise(self.feature(features.CONFIDENCE))
        return self._with(features.CONFIDENCE, given)

    def with_values(self, feature: str, values: Sequence[Mapping[str, str]]) -> "Index":
        """For each sentence, the feature's value by word ID. They take precedence over MISC."""
        cells: list[str | None] = [None] * self.size
        for place, by_id in enumerate(values):
            for row in range(self.starts[place], self.starts[place + 1]) if by_id else ():
                cells[row] = by_id.get(self.id_of(row))
        return self._with(feature, Column.of(cells).otherwise(self.feature(feature)))

    def feature(self, name: str) -> Column:
        if name in self.columns:
            return self.columns[name]
        if name == "__id__":
            return Column.of_integers(np.arange(self.size) - self.starts[self.sentence_of])
        if name == "__out__":
            return Column.of_integers(np.bincount(self.edges.basic.sources, minlength=self.size))
        key, column = features.item_name(name)
        feats, misc = (
            self.columns[each].mapped(lambda cell: features.item_value(cell, key))
            for each in ("feats", "misc")
        )
        if name == features.WORDFORM:
            empty = self.columns["id"].mapped(lambda id: features.EMPTY_FORM if "." in id else None)
            return misc.otherwise(empty).otherwise(self.columns["form"])
        if column == "misc":
            return misc
        if column == "feats" or len(misc.values) == 1 or features.is_morphological(key):
            return feats
        return feats.otherwise(misc)

    def metadata(self, key: str) -> Column:
        return Column.of(Tree((), tuple(lines)).comment(key) for lines in self.comments)

    def _with(self, name: str, column: Column) -> "Index":
        return replace(
            self, columns=ChainMap({name: column}, cast(dict[str, Column], self.columns))
        )


def in_parts(items: Iterator[Item] | Sequence[Item]) -> Iterator[list[Item]]:
    """Cuts the items into lists of SENTENCES_IN_INDEX."""
    remaining = iter(items)
    while part := list(islice(remaining, SENTENCES_IN_INDEX)):
        yield part


def _cells(tokens: Sequence[Token], extra_columns: Sequence[str]) -> dict[str, Sequence[Any]]:
    cells: dict[str, Sequence[Any]] = {
        name: [token[n] for token in tokens] for n, name in enumerate(_FIELDS)
    }
    for n, name in enumerate(extra_columns):
        cells[_column_name(name)] = [token.extra[n] if token.extra else BLANK for token in tokens]
    return cells


def _column_name(name: str) -> str:
    return name.lower().replace(":", "_")


def _build(cells: Mapping[str, Sequence[Any]], comments: Sequence[Sequence[str]]) -> Index:
    lines = {
        name: Column.of(column, None if name == "form" else BLANK) for name, column in cells.items()
    }
    is_range = lines["id"].mapped(lambda id: id if "-" in id else None).codes > 0
    ranges = np.flatnonzero(is_range)
    lines["textform"] = _text_forms(lines["id"], lines["form"], ranges)
    token_lines = np.arange(len(is_range))
    token_lines[ranges + 1] = ranges
    lines["textmisc"] = lines["misc"].at(token_lines)  # a multiword token's is on its first word
    columns = {name: column.at(~is_range) for name, column in lines.items()}
    is_anchor = columns["id"].codes == 1  # the first line of all is an anchor
    sentence_of = (np.cumsum(is_anchor) - 1).astype(np.int32)
    starts = np.append(np.flatnonzero(is_anchor), len(is_anchor))
    return Index(starts, sentence_of, columns, _edges(columns, sentence_of), comments)


def _text_forms(ids: Column, forms: Column, ranges: Rows) -> Column:
    """A multiword token's form is on its first word. Its other words and empty nodes have `_`."""
    values = forms.values if BLANK in forms.values else [*forms.values, BLANK]
    codes, blank = forms.codes.copy(), values.index(BLANK)
    codes[ids.mapped(lambda id: id if "." in id else None).codes > 0] = blank
    for row in ranges.tolist():
        codes[row + 2 : row + 1 + len(Token(ids.value(row) or "", "").span)] = blank
    codes[ranges + 1] = forms.codes[ranges]
    return Column(codes, values)


def _edges(columns: Mapping[str, Column], sentence_of: Rows) -> Edges:
    """The basic arcs, then those in DEPS. An arc from a node that does not exist is left out."""
    ids, heads, relations, deps = (columns[name] for name in ("id", "head", "deprel", "deps"))
    known = {value: code for code, value in enumerate(ids.values)}

    def id_codes(values: Sequence[str | None]) -> Rows:
        return np.array([known.get(value, 0) for value in values], np.int64)

    arcs = [[arc.partition(":") for arc in split_items(cell or BLANK)] for cell in deps.values]
    counts = np.array([len(each) for each in arcs])
    enhanced, chosen = spread((np.cumsum(counts) - counts)[deps.codes], counts[deps.codes])
    basic = np.flatnonzero(heads.codes)

    targets = np.concatenate([basic, enhanced])
    head_ids = np.concatenate(
        [
            id_codes(heads.values)[heads.codes[basic]],
            id_codes([head for head, _, _ in chain(*arcs)])[chosen],
        ]
    )
    names = [name or BLANK for name in relations.values]
    labels = Column.of([*names, *(ENHANCED + label for _, _, label in chain(*arcs))])
    labels = labels.at(np.concatenate([relations.codes[basic], chosen + len(names)]))

    keys = sentence_of.astype(np.int64) * len(ids.values) + ids.codes
    order = np.argsort(keys, kind="stable")
    wanted = sentence_of[targets].astype(np.int64) * len(ids.values) + head_ids
    sources = order[np.searchsorted(keys, wanted, sorter=order).clip(max=len(keys) - 1)]
    found = keys[sources] == wanted
    return Edges(sources[found].astype(np.int32), targets[found].astype(np.int32), labels.at(found))
