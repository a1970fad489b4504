"""Addresses single cells of a sentence, as a workbook's rows and columns do."""

from collections.abc import Mapping
from dataclasses import replace

from annotator.nlp.treebank.tree import Tree

Address = tuple[str, str]  # a token's ID and one of its fields


def with_cells(tree: Tree, cells: Mapping[Address, str]) -> Tree:
    tokens = {token.id: token for token in tree.tokens}
    for (token_id, field), value in cells.items():
        tokens[token_id] = tokens[token_id]._replace(**{field: value})  # type: ignore[arg-type]
    return replace(tree, tokens=tuple(tokens.values()))


def has_same_lines(first: Tree, second: Tree) -> bool:
    return [token.id for token in first.tokens] == [token.id for token in second.tokens]
