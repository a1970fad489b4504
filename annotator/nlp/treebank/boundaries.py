"""Moves sentence boundaries: one sentence becomes two, or two become one.

`columns` names the file's columns beyond CoNLL-U's, since some of them number words.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.comments import merged_comments, second_half_comments, unmerged_comments
from annotator.nlp.treebank.extra_columns import (
    expressions_of,
    with_expressions,
    with_projective_head,
)
from annotator.nlp.treebank.graph import arcs_of, kept_connected, with_arcs
from annotator.nlp.treebank.mentions import with_mentions_cut
from annotator.nlp.treebank.references import with_references
from annotator.nlp.treebank.tree import BLANK, MAX_WORDS, Token, Tree


@dataclass(frozen=True)
class Merge:
    """An earlier merge. `merged` may also hold edits that `first` lacks."""

    first: Tree
    second: Tree
    merged: Tree


def merge_sentences(
    first: Tree, second: Tree, *, several_roots: bool, columns: Sequence[str] = ()
) -> Tree:
    """Join two sentences. Where a tree has one root, the second root is left for a person."""
    offset = len(first.words)
    if offset + len(second.words) > MAX_WORDS:
        raise InputError(f"Together they would have over {MAX_WORDS:,} words.")
    last_empty_nodes = sum(token.id.startswith(f"{offset}.") for token in first.tokens)

    def renumber(node: str) -> str:
        if node.startswith("0."):
            return f"{offset}.{int(node[2:]) + last_empty_nodes}"
        return _shifted(node, offset)

    ids: dict[str, str | None] = {token.id: renumber(token.id) for token in second.tokens}
    if first.children(0) and not several_roots:
        ids["0"] = None
    tokens = (*first.tokens, *(_renumbered(token, ids, columns) for token in second.tokens))
    merged = Tree(tokens, merged_comments(first, second)).with_true_text()
    added = (each.moved(lambda word: [renumber(word)]) for each in expressions_of(second, columns))
    merged = with_expressions(merged, columns, [*expressions_of(first, columns), *added])
    return kept_connected(merged, first, second)


def split_sentence(
    sentence: Tree, before: int, *, columns: Sequence[str] = (), merges: Iterable[Merge] = ()
) -> tuple[Tree, Tree]:
    """Start a new sentence at word `before`. A word whose head is cut off is left without one.

    If one of the earlier `merges` joined two sentences here, they get back what it took from them.
    """
    if not 1 < before <= len(sentence.words):
        raise InputError("Choose a word other than the first to start the new sentence with.")
    if any(token.is_multiword and before in token.span[1:] for token in sentence.tokens):
        raise InputError(f"Word {before} is inside a multiword token; dissolve that first.")
    cut = _cut_index(sentence, before)
    whole = with_mentions_cut(sentence, cut)
    first = _half(whole, whole.tokens[:cut], columns)
    second = _half(whole, whole.tokens[cut:], columns)
    undone = next((merge for merge in merges if _is_seam(merge, sentence, before)), None)
    if undone is None:
        comments = (sentence.comments, second_half_comments(sentence))
    else:
        comments = unmerged_comments(sentence.comments, undone.first, undone.second)
        second = _with_root_of(undone.second, second)
    first, second = (
        kept_connected(Tree(half.tokens, lines).with_true_text(), sentence)
        for half, lines in zip((first, second), comments, strict=True)
    )
    if undone and sentence == undone.merged:
        return _original_first(undone, columns) or first, undone.second
    return first, second


def moves_boundary_back(edited: Tree, current: Tree, before: Tree, after: Tree) -> bool:
    """Whether an edit gives a sentence the words that it had `before` a split or a merge.

    `after` is what that made of it. The other half of a split is still in the corpus, so such an
    edit would repeat its text; after a merge it would drop text.
    """
    still_stands = 2 * _distance(before, current) > _distance(before, after)
    return still_stands and _distance(edited, before) < _distance(edited, current)


def _distance(one: Tree, other: Tree) -> int:
    """How many tokens only one of two sentences has."""
    forms, others = (Counter(token.form for token in each.surface_tokens) for each in (one, other))
    return (forms - others).total() + (others - forms).total()


def _cut_index(sentence: Tree, before: int) -> int:
    """Empty nodes that stand at the cut go to the second half if all their arcs lead there."""
    tokens = sentence.tokens
    cut = next(i for i, t in enumerate(tokens) if not t.is_empty_node and t.span.start == before)
    while (node := tokens[cut - 1]).is_empty_node:
        linked = {arc.head for arc in arcs_of(node)}
        linked |= {each.id for each in tokens if any(arc.head == node.id for arc in arcs_of(each))}
        words = [int(each) for each in linked if each.isdecimal() and each != "0"]
        if not words or min(words) < before:
            break
        cut -= 1
    return cut


def _half(whole: Tree, tokens: Sequence[Token], columns: Sequence[str]) -> Tree:
    offset = 1 - next(int(token.id) for token in tokens if token.is_word)
    ids: dict[str, str | None] = dict.fromkeys(token.id for token in whole.tokens)
    ids |= {token.id: _shifted(token.id, offset) for token in tokens}
    leading = [token.id for token in tokens if str(ids[token.id]).startswith("0.")]
    ids |= {node: f"0.{number}" for number, node in enumerate(leading, start=1)}
    half = Tree(tuple(_renumbered(token, ids, columns) for token in tokens))
    expressions = expressions_of(whole, columns)
    moved = (each.moved(lambda word: filter(None, [ids[word]])) for each in expressions)
    return with_expressions(half, columns, moved)


def _shifted(node: str, offset: int) -> str:
    word, dot, empty = node.partition(".")
    return "-".join(str(int(part) + offset) for part in word.split("-")) + dot + empty


def _renumbered(token: Token, ids: Mapping[str, str | None], columns: Sequence[str]) -> Token:
    """References to nodes whose new ID is None are dropped. A relation stays, as a hint."""

    def rename(node: str) -> str | None:
        return ids.get(node, node)

    moved = with_projective_head(with_references(token, rename), columns, rename)
    deprel = BLANK if (token.head, moved.head) == ("0", BLANK) else token.deprel
    return moved._replace(id=rename(token.id) or token.id, deprel=deprel)


def _is_seam(merge: Merge, sentence: Tree, before: int) -> bool:
    """Whether word `before` is the one that the merge's second sentence started with."""
    start = merge.merged.words[-len(merge.second.words)]
    has_same_form = sentence.words[before - 1].form == start.form
    return has_same_form and counterparts(merge.merged, sentence).get(str(before)) == start


def _with_root_of(original: Tree, half: Tree) -> Tree:
    """Give the root back to the word that lost it in the merge, if that is loose again."""
    if half.children(0):
        return half
    sources = counterparts(original, half)
    roots = [w for w in half.words if w.head == BLANK and w.id in sources]
    half = half.with_words(
        word._replace(head="0", deprel=sources[word.id].deprel)
        for word in roots
        if sources[word.id].head == "0"
    )
    arcs = {
        node.id: [*arcs_of(node), *(arc for arc in arcs_of(sources[node.id]) if arc.head == "0")]
        for node in half.tokens
        if node.id in sources
    }
    return with_arcs(half, arcs) if half.children(0) else half


def _original_first(merge: Merge, columns: Sequence[str]) -> Tree | None:
    """The first sentence byte for byte, unless it was edited on its way into the merge."""
    several_roots = len(merge.merged.children(0)) > len(merge.first.children(0))
    again = merge_sentences(merge.first, merge.second, several_roots=several_roots, columns=columns)
    return merge.first if again == merge.merged else None
