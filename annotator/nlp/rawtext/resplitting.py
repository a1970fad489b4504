"""Splits sentences of raw text again, and says which old sentences each new one replaces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from annotator.nlp.rawtext.paragraphs import Passage
from annotator.nlp.rawtext.pieces import leading_gap
from annotator.nlp.rawtext.spacing import spelled_out
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Tree


class Replacement(NamedTuple):
    """The fewest sentences that hold the same text before and after."""

    old: range  # their indices
    new: list[Tree]  # without a `sent_id`; empty if nothing changes


def split_again(
    old: Sequence[Tree], tokeniser: Tokeniser, *, legal: bool, by_line: bool
) -> list[Replacement]:
    """`old` are neighbours in one document. Their paragraphs stay as they are."""
    texts = ["".join(map(spelled_out, tree.surface_tokens)) for tree in old]
    opens = [tree.comment("newpar") is not None for tree in old]
    starts = [index for index in range(len(old)) if by_line or opens[index] or not index]
    passages = []
    for start, end in pairwise([*starts, len(old)]):
        text = "".join(texts[start:end])
        passages.append(Passage(text.removeprefix(leading_gap(text)), opens[start]))
    new = list(tokeniser.split_passages(passages, "".join(texts), legal=legal, by_line=by_line))
    if "".join(map(_letters, old)) != "".join(map(_letters, new)):
        return [Replacement(range(len(old)), [])]  # it is never worth losing text for
    titles = [line for line in old[0].comments if line.startswith("# newdoc")]
    new[0] = replace(new[0], comments=(*titles, *new[0].comments))
    return list(_replacements(old, new))


def _replacements(old: Sequence[Tree], new: list[Tree]) -> Iterator[Replacement]:
    old_ends, new_ends = (
        {end: count for count, end in enumerate(accumulate(map(len, map(_letters, side))), 1)}
        for side in (old, new)
    )
    shared = [(old_ends[end], new_ends[end]) for end in old_ends if end in new_ends]
    for (old_start, new_start), (old_end, new_end) in pairwise([(0, 0), *shared]):
        before, after = old[old_start:old_end], new[new_start:new_end]
        is_same = [tree.tokens for tree in before] == [tree.tokens for tree in after]
        yield Replacement(range(old_start, old_end), [] if is_same else after)


def _letters(tree: Tree) -> str:
    return "".join("".join(token.form for token in tree.surface_tokens).split())
