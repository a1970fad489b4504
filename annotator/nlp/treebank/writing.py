"""Writes sentences in a file's layout."""

from collections.abc import Iterable, Iterator, Sequence

from annotator.nlp.treebank.layout import CONLLU, DOCUMENT_START_KEY, Layout
from annotator.nlp.treebank.tree import BLANK, Tree


def write_sentence(sentence: Tree, layout: Layout = CONLLU) -> str:
    """The sentence's lines, with the blank line that ends it."""
    if layout.is_conll2003:
        return _in_conll2003(sentence, layout)
    rows = [layout.cells(token) for token in sentence.tokens]
    if layout.spreads_arguments:
        rows = _with_argument_columns(sentence, rows)
    return "\n".join([*sentence.comments, *map("\t".join, rows), "\n"])


def _in_conll2003(sentence: Tree, layout: Layout) -> str:
    """Spaces stand between the cells, unless a cell holds one."""
    rows = [layout.cells(token) for token in sentence.tokens]
    lines = [("\t" if " " in "".join(row) else " ").join(row) for row in rows]
    comments = sentence.comments
    if start := sentence.comment(DOCUMENT_START_KEY):
        others = sentence.without_comment(DOCUMENT_START_KEY).without_comment("newdoc")
        comments = (start, "", *others.comments)
    return "\n".join([*comments, *lines, "\n"])


def _with_argument_columns(sentence: Tree, rows: list[Sequence[str]]) -> list[Sequence[str]]:
    """Every line gets as many as the others, also that of a word added in the editor."""
    cells = [token.extra[-1].split() if token.extra else [] for token in sentence.tokens]
    has_predicate = any(token.extra[-3:-1] not in ((), (BLANK, BLANK)) for token in sentence.tokens)
    width = max(map(len, cells)) if has_predicate or all(cells) else 0
    return [
        [*row[:-1], *(own + [BLANK] * width)[:width]] for row, own in zip(rows, cells, strict=True)
    ]


def write_treebank(sentences: Iterable[Tree], layout: Layout = CONLLU) -> Iterator[str]:
    """A whole file, in pieces."""
    if layout.header:
        yield layout.header + "\n"
    for sentence in sentences:
        yield write_sentence(sentence, layout)
