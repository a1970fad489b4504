"""Moves sentence boundaries: one sentence becomes two, or two become one."""

from collections.abc import Callable

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import (
    BLANK,
    MAX_WORDS,
    Token,
    Tree,
    comment_key,
    join_items,
    split_items,
)


def split_sentence(sentence: Tree, before: int) -> tuple[Tree, Tree]:
    """Start a new sentence at word `before`. A word whose head is cut off is left without one."""
    if not 1 < before <= len(sentence.words):
        raise InputError("Choose a word other than the first to start the new sentence with.")
    if any(token.is_multiword and before in token.span[1:] for token in sentence.tokens):
        raise InputError(f"Word {before} is inside a multiword token; dissolve that first.")
    cut = next(
        index
        for index, token in enumerate(sentence.tokens)
        if not token.is_empty_node and token.span.start == before
    )
    first = Tree(_part(sentence.tokens[:cut], 0), sentence.comments)
    second = Tree(_part(sentence.tokens[cut:], 1 - before), _second_comments(sentence))
    return first.with_true_text(), second.with_true_text()


def merge_sentences(first: Tree, second: Tree, *, several_roots: bool) -> Tree:
    """Join two sentences. Where a tree has one root, the second root is left for a person."""
    offset = len(first.words)
    if offset + len(second.words) > MAX_WORDS:
        raise InputError(f"Together they would have over {MAX_WORDS:,} words.")
    last_empty_nodes = sum(token.id.startswith(f"{offset}.") for token in first.tokens)

    def renumber(node: str) -> str:
        if node.startswith("0."):
            return f"{offset}.{int(node[2:]) + last_empty_nodes}"
        return _shifted(node, offset)

    ids = {token.id: renumber(token.id) for token in second.tokens}
    if several_roots or not any(word.head == "0" for word in first.words):
        ids["0"] = "0"
    tokens = (*first.tokens, *(_renumbered(token, ids.get) for token in second.tokens))
    return Tree(tokens, _merged_comments(first, second)).with_true_text()


def _part(tokens: tuple[Token, ...], offset: int) -> tuple[Token, ...]:
    ids = {"0": "0"} | {token.id: _shifted(token.id, offset) for token in tokens}
    return tuple(_renumbered(token, ids.get) for token in tokens)


def _shifted(node: str, offset: int) -> str:
    word, dot, empty = node.partition(".")
    return "-".join(str(int(part) + offset) for part in word.split("-")) + dot + empty


def _renumbered(token: Token, new_id: Callable[[str], str | None]) -> Token:
    """Arcs to nodes that have no new ID are dropped. The relation stays, as a hint."""
    arcs = (arc.partition(":") for arc in split_items(token.deps))
    deps = join_items(f"{new_id(head)}:{relation}" for head, _, relation in arcs if new_id(head))
    head = new_id(token.head) or BLANK
    deprel = BLANK if token.head == "0" and head == BLANK else token.deprel
    return token._replace(id=new_id(token.id) or token.id, head=head, deprel=deprel, deps=deps)


def _second_comments(sentence: Tree) -> tuple[str, ...]:
    """Descriptions such as `# subdomain` hold for both halves; starts and translations do not."""
    kept = []
    for comment in sentence.comments:
        if comment_key(comment) == "sent_id":
            kept.append(f"{comment}-{sentence.text_hash[:4]}")
        elif not comment_key(comment).startswith(("newdoc", "newpar", "text_", "parallel_id")):
            kept.append(comment)
    return tuple(kept)


def _merged_comments(first: Tree, second: Tree) -> tuple[str, ...]:
    def adds_something(comment: str) -> bool:
        key = comment_key(comment)
        belongs_to_its_start = key.startswith(("sent_id", "newdoc", "newpar"))
        return not belongs_to_its_start and key != "text" and comment not in first.comments

    return (*first.comments, *filter(adds_something, second.comments))
