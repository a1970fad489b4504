"""Prepares two versions of a sentence for a page: what differs, and the trees to draw."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from annotator.nlp.revising.cells import Difference, differences
from annotator.nlp.treebank.sentence import Sentence as Tree
from annotator.nlp.treebank.writing import write_sentence

_MOST_DIFFERENCES = 30


@dataclass(frozen=True)
class TreePair:
    names: tuple[str, str]
    differences: list[Difference]
    more: int  # differences beyond those listed
    drawing: dict[str, Any] | None  # only where arcs differ


def tree_pair(
    names: tuple[str, str], first: Tree, second: Tree, marked: Collection[int] = ()
) -> TreePair:
    """With `marked`, only the differences in those words of the first tree are listed."""
    found = list(differences(first, second))
    drawing = {
        "names": names,
        "trees": [write_sentence(first), write_sentence(second)],
        "marked": sorted(marked),
    }
    arcs_differ = any(each.column in ("HEAD", "DEPREL") for each in found)
    found = [each for each in found if each.word in map(str, marked)] or found
    more = max(0, len(found) - _MOST_DIFFERENCES)
    return TreePair(names, found[:_MOST_DIFFERENCES], more, drawing if arcs_differ else None)
