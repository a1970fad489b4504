"""A file's words in one run, numbered across sentences and placed in the text that they spell."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.treebank.tree import BLANK, Token, Tree

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

ROOT = -1
NO_HEAD = -2

# Unicode's category Zs, which the CoNLL 2018 scorer removes from forms.
_SPACES = re.compile("[ \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")


class Place(NamedTuple):
    """Where a word's token stands in the text without spaces."""

    start: int
    end: int
    in_multiword: bool
    form: str  # in lower case


class Spelling(NamedTuple):
    characters: str
    tokens: list[tuple[int, int]]  # start and end of each
    token_lines: list[int]
    sentences: list[tuple[int, int]]
    words: list[Place]


class RunningText:
    def __init__(self, sentences: Sequence[Tree], name: str) -> None:
        self.name = name
        self.sentences = sentences
        self.words = [word for sentence in sentences for word in sentence.words]
        self.lengths = np.array([len(sentence.words) for sentence in sentences], dtype=np.int64)
        self.first_words = np.cumsum(self.lengths) - self.lengths
        self.sentence_of = np.repeat(np.arange(len(sentences)), self.lengths)

    def column(self, field: str) -> list[str]:
        return [getattr(word, field) for word in self.words]

    @cached_property
    def heads(self) -> Indices:
        """Each word's head as an index into `words`, or ROOT, or NO_HEAD."""
        ids = np.array([-1 if w.head == BLANK else int(w.head) for w in self.words], dtype=np.int64)
        heads = np.where(ids == 0, ROOT, self.first_words[self.sentence_of] + ids - 1)
        return np.where((ids < 0) | (ids > self.lengths[self.sentence_of]), NO_HEAD, heads)

    @cached_property
    def spelling(self) -> Spelling:
        pieces, tokens, lines, sentences, places = [], [], [], [], []
        end = 0
        for sentence in self.sentences:
            sentence_start = start = end
            covered = 0  # words still to come in the last multiword token
            for line, token in enumerate(sentence.tokens, start=sentence.line):
                if token.is_empty_node:
                    continue
                if covered:
                    places.append(Place(start, end, True, token.form.lower()))
                    covered -= 1
                    continue
                form = _without_spaces(token)
                start, end = end, end + len(form)
                pieces.append(form)
                tokens.append((start, end))
                lines.append(line)
                if token.is_multiword:
                    covered = len(token.span)
                else:
                    places.append(Place(start, end, False, form.lower()))
            sentences.append((sentence_start, end))
        return Spelling("".join(pieces), tokens, lines, sentences, places)


def _without_spaces(token: Token) -> str:
    return _SPACES.sub("", token.form)
