"""Where several people's trees of one sentence differ, and the tree made by choosing among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import Token, Tree

_ASPECTS = {
    "arc": ("head", "deprel"),
    "tags": ("upos", "xpos", "feats"),
    "lemma": ("lemma",),
    "enhanced arcs": ("deps",),
    "other columns": ("misc", "extra"),
}
WORDS = "words"


@dataclass(frozen=True)
class Disagreement:
    aspect: str
    word: str | None  # None where the trees do not even have the same words
    form: str
    readings: tuple[str, ...]  # each tree's, for a person to read


def disagreements(trees: Sequence[Tree]) -> list[Disagreement]:
    """Trees with different words cannot be mixed, so they make one choice between whole trees."""
    if len({tuple((token.id, token.form) for token in tree.tokens) for tree in trees}) > 1:
        readings = tuple(" | ".join(token.form for token in tree.tokens) for tree in trees)
        return [Disagreement(WORDS, None, "", readings)]
    found = []
    for lines in zip(*(tree.tokens for tree in trees), strict=True):
        for aspect in _ASPECTS:
            if len({tuple(_cells(token, aspect).values()) for token in lines}) > 1:
                readings = tuple(_reading(token, aspect, trees[0]) for token in lines)
                found.append(Disagreement(aspect, lines[0].id, lines[0].form, readings))
    return found


def adjudicated(trees: Sequence[Tree], picks: Sequence[int]) -> Tree:
    """`picks` has, for each disagreement in turn, the index of the tree that is right."""
    open_points = disagreements(trees)
    if len(picks) != len(open_points) or not all(0 <= pick < len(trees) for pick in picks):
        raise InputError(f"Pick one of the trees for each of the {len(open_points)} disagreements.")
    if open_points and open_points[0].aspect == WORDS:
        return trees[picks[0]]
    lines = [{token.id: token for token in tree.tokens} for tree in trees]
    chosen = dict(lines[0])
    for point, pick in zip(open_points, picks, strict=True):
        word = point.word or ""
        chosen[word] = chosen[word]._replace(**_cells(lines[pick][word], point.aspect))
    return Tree(tuple(chosen.values()), _all_comments(trees))


def _cells(token: Token, aspect: str) -> dict[str, Any]:
    return {name: getattr(token, name) for name in _ASPECTS[aspect]}


def _reading(token: Token, aspect: str, tree: Tree) -> str:
    if aspect == "arc" and token.head_id:
        return f"{token.deprel} of “{tree.words[token.head_id - 1].form}” ({token.head})"
    if aspect == "arc":
        return f"{token.deprel}, at the top"
    cells = _cells(token, aspect)
    return " ".join(
        [*(cell for name, cell in cells.items() if name != "extra"), *cells.get("extra", ())]
    )


def _all_comments(trees: Sequence[Tree]) -> tuple[str, ...]:
    """Anyone's remarks are kept, but a sentence has one `text` and one `sent_id`."""
    comments = list(trees[0].comments)
    for tree in trees[1:]:
        new = (line for line in tree.comments if line not in comments)
        comments += [line for line in new if not line.startswith(("# text ", "# sent_id"))]
    return tuple(comments)
