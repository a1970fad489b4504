"""Prepares trees for a page: what `js/trees.js` draws, and what differs between two versions."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from annotator.nlp.batches.differences import Difference, differences
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

_MOST_DIFFERENCES = 30


class Drawing(TypedDict):
    """The JSON that `parts/drawing.html` hands to the browser."""

    conllu: str
    marked: list[str]  # the words to point out
    arcs: NotRequired[list[str]]  # the words whose arcs to point out
    other: NotRequired[str]  # drawn below the words, where it differs
    names: NotRequired[tuple[str, str]]


@dataclass(frozen=True)
class TreePair:
    names: tuple[str, str]
    differences: list[Difference]
    more: int  # differences beyond those listed
    drawing: Drawing | None  # only where arcs differ


def drawing_of(tree: Tree, marked: Iterable[int | str] = ()) -> Drawing:
    return {"conllu": write_sentence(tree), "marked": [str(word) for word in marked]}


def comparison_of(
    names: tuple[str, str], first: Tree, second: Tree, marked: Iterable[int | str] = ()
) -> Drawing:
    return {**drawing_of(first, marked), "other": write_sentence(second), "names": names}


def tree_pair(
    names: tuple[str, str], first: Tree, second: Tree, marked: Collection[int] = ()
) -> TreePair:
    """With `marked`, only the differences in those words of the first tree are listed."""
    found = list(differences(first, second))
    arcs_differ = any(each.column in ("HEAD", "DEPREL") for each in found)
    drawing = comparison_of(names, first, second, sorted(marked)) if arcs_differ else None
    found = [each for each in found if each.word in map(str, marked)] or found
    more = max(0, len(found) - _MOST_DIFFERENCES)
    return TreePair(names, found[:_MOST_DIFFERENCES], more, drawing)
