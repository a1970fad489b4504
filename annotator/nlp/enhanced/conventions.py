"""Learns from a treebank's graphs which enhanced arcs it has, and how it spells their labels.

It counts how each question of `deriving.py` was answered, under each prefix of its clues. An
answer's chance under a prefix is smoothed towards its chance under the prefix before, so specific
clues decide where they have been seen, and general ones elsewhere.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from annotator.nlp.enhanced.deriving import MIRROR, Question, derive
from annotator.nlp.treebank.graph import arcs_of
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.validation import enhanced_labels_like

_ASKED, _NO_ARC = "", "no arc"
_LITERAL = "="  # before a label that is remembered as it is, not as a way to spell one
_SMOOTHING = 0.9  # under 1, so that a single example outweighs what more general clues say

_Counts = dict[tuple[object, ...], Counter[str]]


@dataclass(frozen=True)
class Conventions:
    """With nothing learned, they copy the basic tree."""

    counts: _Counts = field(default_factory=dict)
    labels: frozenset[str] = frozenset()  # those seen, and those that UD permits in the language
    is_closed: bool = False  # the language was recognised, so other markers would be invalid
    has_gapping: bool = False  # it has empty nodes, so UD allows no `orphan` in its graphs

    @classmethod
    def learned_from(cls, sentences: Iterable[Tree]) -> "Conventions":
        """Sentences in which some word has no DEPS are passed over."""
        counts: _Counts = defaultdict(Counter)
        seen: set[str] = set()
        has_gapping = False
        for tree in sentences:
            if any(word.deps == BLANK for word in tree.words):
                continue
            if any(token.is_empty_node for token in tree.tokens):
                has_gapping = True
            seen.update(arc.relation for word in tree.words for arc in arcs_of(word))
            derive(tree, partial(_count_answer, counts, tree))
        permitted = enhanced_labels_like(seen)
        return cls(dict(counts), frozenset(seen | permitted), bool(permitted), has_gapping)

    def answer(self, question: Question) -> str | None:
        """The likeliest label, or None for no arc."""
        chances: dict[str, float] = {}
        for length in range(1, len(question.clues) + 1):
            if not (counts := self.counts.get(question.clues[:length])):
                break
            total = counts[_ASKED] + _SMOOTHING
            chances = {name: _SMOOTHING * chance / total for name, chance in chances.items()}
            for name, count in counts.items():
                chances[name] = chances.get(name, 0) + count / total
        plainest = next(iter(question.labels.values()), None)
        is_mirror = question.clues[0] == MIRROR
        for name in sorted(chances, key=chances.__getitem__, reverse=True):
            if name == _NO_ARC:
                return None
            label = name[1:] if name.startswith(_LITERAL) else question.labels.get(name)
            if label and (not is_mirror or f"{label}:".startswith(f"{plainest}:")):
                if not self.is_closed or label in self.labels or label == plainest:
                    return label
                if is_mirror:
                    break
        return None


def _count_answer(counts: _Counts, tree: Tree, question: Question) -> str | None:
    """Answer from the tree's own graph. Every way of spelling that gives its label is credited."""
    arcs = arcs_of(tree.words[question.word - 1])
    found = [arc.relation for arc in arcs if arc.head == str(question.head)]
    label = next(
        (each for each in found if each in question.labels.values()), next(iter(found), "")
    )
    is_mirror = question.clues[0] == MIRROR
    if not label and (is_mirror or any("." in arc.head for arc in arcs)):
        return None  # `ref` or an empty node has taken this arc's place
    names = [name for name, spelled in question.labels.items() if spelled == label]
    answers = (names or [_LITERAL + label]) if label else [_NO_ARC]
    for length in range(1, len(question.clues) + 1):
        counts[question.clues[:length]].update([_ASKED, *answers])
    return label or None
