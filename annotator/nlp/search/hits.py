"""One match as people read it: its words by name, and its line in a concordance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from annotator.nlp.search.bindings import Bindings
from annotator.nlp.search.index import Index
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.treebank.tree import Tree


@dataclass(frozen=True)
class Hit:
    sentence: int  # its place in the index
    nodes: dict[str, str]  # each name's ID; the anchor's is 0
    edges: dict[str, tuple[str, str, str]]  # source ID, label, target ID


class Piece(NamedTuple):
    text: str
    matched: bool = False


class Line(NamedTuple):
    """The text before the first matched word, from there to the last, and after it."""

    left: str
    middle: list[Piece]
    right: str


def hits_of(index: Index, matches: Bindings) -> Iterator[Hit]:
    edges = index.edges

    def arc(row: int) -> tuple[str, str, str]:
        label = edges.labels.value(row) or ""
        return index.id_of(edges.sources[row]), label, index.id_of(edges.targets[row])

    for row, sentence in enumerate(matches.sentences.tolist()):
        yield Hit(
            sentence,
            {name: index.id_of(nodes[row]) for name, nodes in matches.nodes.items()},
            {name: arc(rows[row]) for name, rows in matches.edges.items()},
        )


def concordance_line(sentence: Tree, ids: Iterable[str]) -> Line:
    """A multiword token stands whole, and counts as matched if one of its words is."""
    wanted = {int(each) for each in ids if each.isdigit()}
    pieces = []
    for token in sentence.surface_tokens:
        pieces.append(Piece(token.form, not wanted.isdisjoint(token.span)))
        if token.space_after:
            pieces.append(Piece(" "))
    places = [place for place, piece in enumerate(pieces) if piece.matched]
    first, last = (places[0], places[-1] + 1) if places else (0, 0)
    runs = groupby(pieces[first:last], key=lambda piece: piece.matched)
    middle = [Piece(_spelled(run), matched) for matched, run in runs]
    return Line(_spelled(pieces[:first]), middle, _spelled(pieces[last:]).rstrip(" "))


def concordance_table(found: Iterable[tuple[str, Tree, Hit]], names: list[str]) -> Table:
    """`found` has a name for each hit's sentence."""
    rows = []
    for label, sentence, hit in found:
        line = concordance_line(sentence, hit.nodes.values())
        forms = {token.id: token.form for token in sentence.tokens}
        words = [cell for id in hit.nodes.values() for cell in (id, forms.get(id, ""))]
        cells = [line.left.strip(), _spelled(line.middle), line.right.strip(), *words]
        rows.append(Row(label, [Cell(cell) for cell in cells]))
    columns = [f"{name}.{column}" for name in names for column in ("id", "form")]
    return Table("matches", "Matches", "", "sentence", ["left", "match", "right", *columns], rows)


def _spelled(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)
