"""Prepares three versions of a sentence for merging, and numbers the merged lines again.

While they are merged, lines are known by keys instead of IDs, so that a word which only got a new
number has not changed. A line of the base has its ID there as its key, in all three versions. A
line that one side added has `o` (ours) or `t` (theirs) before its ID in that side: `o4`, `t3.1`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from annotator.nlp.batches.alignment import Hunk, align, signature
from annotator.nlp.treebank.references import with_references
from annotator.nlp.treebank.tree import Token, Tree

Side = Literal["ours", "theirs"]
OURS: Side = "ours"
THEIRS: Side = "theirs"
SIDES = (OURS, THEIRS)

Lines = dict[str, Token]  # by key, in order. A token keeps its own ID, but refers to others by key


@dataclass(frozen=True)
class Region:
    """A stretch of the base whose words one side or both have changed."""

    start: int
    end: int
    runs: dict[Side, slice]  # where each side's lines for it are
    changed_by: frozenset[Side]


class Versions:
    def __init__(self, base: Tree, ours: Tree, theirs: Tree) -> None:
        self.trees = {OURS: ours, THEIRS: theirs}
        alignments = {side: align(base.tokens, self.trees[side].tokens) for side in SIDES}
        self.regions = list(_regions({side: alignments[side].hunks for side in SIDES}))
        self.base_keys = [line.id for line in base.tokens]
        self.keys: dict[Side, list[str]] = {}
        for side in SIDES:
            sources = alignments[side].sources
            self.keys[side] = [
                self.base_keys[sources[index]] if index in sources else side[0] + line.id
                for index, line in enumerate(self.trees[side].tokens)
            ]
        for region in filter(self.agree_on, self.regions):
            self.keys[THEIRS][region.runs[THEIRS]] = self.run(region, OURS)
        self.base: Lines = dict(zip(self.base_keys, base.tokens, strict=True))
        self.sides = {side: _keyed(self.trees[side], self.keys[side]) for side in SIDES}
        self.all_keys = {*self.base_keys, *self.keys[OURS], *self.keys[THEIRS]}

    def run(self, region: Region, side: Side) -> list[str]:
        return self.keys[side][region.runs[side]]

    def agree_on(self, region: Region) -> bool:
        """Whether both sides made the same change to the words."""
        ours, theirs = (map(signature, self.trees[s].tokens[region.runs[s]]) for s in SIDES)
        return list(ours) == list(theirs)

    def keeps_multiwords_whole(self, lines: Lines) -> bool:
        """Whether each multiword token covers the same words as in a side, and overlaps none."""
        known = [_covered_words(self.sides[side]) for side in SIDES]
        covered = _covered_words(lines)
        words = [word for each in covered.values() for word in each]
        return len(words) == len(set(words)) and all(
            any(side.get(key) == each for side in known) for key, each in covered.items()
        )


def _regions(hunks: dict[Side, list[Hunk]]) -> Iterator[Region]:
    """Overlapping hunks form one region. So does an insertion with a hunk that it touches."""
    groups: list[list[tuple[Hunk, Side]]] = []
    start = end = -1
    in_order = sorted((hunk, side) for side in SIDES for hunk in hunks[side])
    for hunk, side in in_order:
        touches = hunk.start == end and (hunk.start == hunk.end or start == end)
        if hunk.start >= end and not touches:
            groups.append([])
            start = hunk.start
        groups[-1].append((hunk, side))
        end = max(end, hunk.end)
    shift = dict.fromkeys(SIDES, 0)
    for group in groups:
        start, end = group[0][0].start, max(hunk.end for hunk, _ in group)
        before = dict(shift)
        for hunk, side in group:
            shift[side] += hunk.growth
        runs = {side: slice(start + before[side], end + shift[side]) for side in SIDES}
        yield Region(start, end, runs, frozenset(side for _, side in group))


def _keyed(tree: Tree, keys: Sequence[str]) -> Lines:
    by_id = {line.id: key for line, key in zip(tree.tokens, keys, strict=True)}
    if all(old == key for old, key in by_id.items()):
        return dict(zip(keys, tree.tokens, strict=True))
    return {
        by_id[line.id]: with_references(line, lambda old: by_id.get(old, old))
        for line in tree.tokens
    }


def _covered_words(lines: Lines) -> dict[str, list[str]]:
    """The keys of each multiword token's words."""
    keys = list(lines)
    return {
        key: list(islice((each for each in keys[index:] if lines[each].is_word), len(line.span)))
        for index, (key, line) in enumerate(lines.items())
        if line.is_multiword
    }


def numbered(lines: Lines, missing: Collection[str]) -> tuple[Token, ...]:
    """Give the lines their IDs. References to the `missing` keys are removed."""
    ids = {}
    word = empty_node = 0
    for key, line in lines.items():
        if line.is_word:
            word, empty_node = word + 1, 0
            ids[key] = str(word)
        elif line.is_multiword:
            ids[key] = f"{word + 1}-{word + len(line.span)}"
        else:
            empty_node += 1
            ids[key] = f"{word}.{empty_node}"

    def rename(key: str) -> str | None:
        return None if key in missing else ids.get(key, key)

    return tuple(with_references(line, rename)._replace(id=ids[key]) for key, line in lines.items())
