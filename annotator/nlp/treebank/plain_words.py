"""Makes a sentence from a list of words."""

from collections.abc import Sequence

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import MAX_WORDS, Token, Tree

_FORBIDDEN = frozenset("\t\n\r\0")


def tree_of_words(words: Sequence[str]) -> Tree:
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError(f"a sentence has 1 to {MAX_WORDS:,} words, and one has {len(words):,}")
    for word in words:
        if not word.strip() or not _FORBIDDEN.isdisjoint(word):
            raise InputError(f"a word cannot be blank or hold a tab or a line break: {word[:40]!r}")
    tokens = tuple(Token(str(number), word) for number, word in enumerate(words, start=1))
    return Tree(tokens, (f"# text = {' '.join(words).rstrip(' ')}",))
