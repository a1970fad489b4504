"""Cells that other CoNLL-U tools could not read, whatever their label scheme."""

import re
from collections.abc import Iterator, Sequence

from annotator.nlp.treebank.structure import Problem, Severity
from annotator.nlp.treebank.tree import Tree, split_items

_WITHOUT_SPACES = ("upos", "xpos", "feats", "deprel", "deps")
_ENHANCED_ARC = re.compile(r"([0-9]+(?:\.[0-9]+)?):(.+)")

Fault = tuple[str, str]  # a column and a value. It stays the same when words are renumbered.


def malformed_cells(tree: Tree, earlier: Sequence[Tree] = ()) -> list[Problem]:
    """Faults that an earlier tree already had are left out: an upload's flaws block no edit."""
    faults = list(_faults(tree))
    known = {fault for each in earlier for fault, _ in _faults(each)} if faults else set()
    return [problem for fault, problem in faults if fault not in known]


def _faults(tree: Tree) -> Iterator[tuple[Fault, Problem]]:
    nodes = {"0", *(token.id for token in tree.tokens)}
    for token in tree.tokens:
        causes = {
            (column, cell): f"“{cell[:40]}” holds a space, which {column.upper()} may not."
            for column in _WITHOUT_SPACES
            if re.search(r"\s", cell := getattr(token, column))
        }
        for arc in split_items(token.deps):
            parts = _ENHANCED_ARC.fullmatch(arc)
            if parts is None:
                causes["deps", arc] = f"“{arc[:40]}” in DEPS is not HEAD:RELATION, as in 2:nsubj."
            elif parts[1] not in nodes:
                causes["deps", parts[2]] = f"“{arc[:40]}” in DEPS names a word that does not exist."
        for fault, cause in causes.items():
            yield fault, Problem(Severity.BROKEN, f"Word {token.id}: {cause}", token.id)
