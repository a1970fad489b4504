"""Many sentences as arrays, by word and by written token: `del` is one token and two words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from annotator.nlp.search.column import Column, Rows
from annotator.nlp.search.index import Index, in_parts
from annotator.nlp.spelling import lower_case, standard_spelling, word_key
from annotator.nlp.treebank.running_text import Indices, Mask
from annotator.nlp.treebank.tree import BLANK, Token, Tree, is_punctuation

NO_ROWS: Indices = np.zeros(0, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Part:
    """One of the search's indexes, and which of its sentences to read."""

    index: Index
    chosen: Mask

    @cached_property
    def words(self) -> Rows:
        rows = self.index.words
        return rows[self.chosen[self.index.sentence_of[rows]]]

    def column(self, name: str) -> Column:
        return self.index.columns[name].at(self.words)


@dataclass(frozen=True, eq=False)
class Strings:
    """One column of the text, stored as indices into the list of its distinct values."""

    codes: Rows
    values: list[str]
    language: str = ""  # whose letter case `terms` and `caseless` follow

    @classmethod
    def joining(cls, columns: Sequence[Column], language: str) -> "Strings":
        distinct = Column.of(value or BLANK for column in columns for value in column.values)
        offsets = starts([len(column.values) for column in columns])
        places = [column.codes + offset for column, offset in zip(columns, offsets, strict=False)]
        codes = distinct.codes[np.concatenate([NO_ROWS, *places])]
        return cls(codes - 1, cast(list[str], distinct.values[1:]), language)

    def at(self, rows: Mask) -> "Strings":
        return Strings(self.codes[rows], self.values, self.language)

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.fromiter(map(bool, map(test, self.values)), bool)[self.codes]

    def mapped(self, change: Callable[[str], str]) -> "Strings":
        changed = Column.of(map(change, self.values))
        return Strings((changed.codes - 1)[self.codes], cast(list[str], changed.values[1:]))

    @cached_property
    def terms(self) -> "Strings":
        return self.mapped(lambda form: term_of(form, self.language))

    @cached_property
    def caseless(self) -> "Strings":
        return self.mapped(lambda form: word_key(form, self.language))


class Text:
    def __init__(self, parts: Sequence[Part], language: str = "") -> None:
        def by_word(name: str, language: str = "") -> Strings:
            return Strings.joining([part.column(name) for part in parts], language)

        self.parts, self.language = parts, language
        self.form, self.lemma = by_word("form", language), by_word("lemma", language)
        self.upos, self.xpos, self.head = by_word("upos"), by_word("xpos"), by_word("head")
        written = by_word("textform", language)
        begins_token = ~written.where(BLANK.__eq__) | self.form.where(BLANK.__eq__)
        self.written = written.at(begins_token)
        self.space_after = by_word("textmisc").where(_has_space_after)[begins_token]
        # Each token's and each sentence's first word, and then the number of words.
        self.token_starts = np.flatnonzero(np.append(begins_token, True))
        self.sentence_starts = np.flatnonzero(np.append(by_word("id").where("1".__eq__), True))

    @classmethod
    def of(cls, sentences: Sequence[Tree], language: str = "") -> "Text":
        parts = [Part(Index.of(each), np.ones(len(each), bool)) for each in in_parts(sentences)]
        return cls(parts, language)

    @cached_property
    def has_universal_tags(self) -> bool:
        return bool(self.upos.where({"NOUN", "VERB"}.__contains__).any())

    @cached_property
    def is_punctuation(self) -> Mask:
        """For each word, whether it is punctuation."""
        return self.form.where(is_punctuation)

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_starts) - 1

    @cached_property
    def sentence_of(self) -> Indices:
        """For each word, the number of its sentence."""
        return _owners(self.sentence_starts)

    @cached_property
    def token_of(self) -> Indices:
        """For each word, the number of the written token that it belongs to."""
        return _owners(self.token_starts)

    @cached_property
    def sentence_of_token(self) -> Indices:
        return self.sentence_of[self.token_starts[:-1]]

    def tokens_in(self, sentence: int) -> range:
        first, end = self.sentence_starts[sentence : sentence + 2]
        return range(self.token_of[first], self.token_of[end - 1] + 1)

    def spell(self, first: int, end: int) -> str:
        """The text of the tokens from `first` up to `end`, with any space that follows the last."""
        values = self.written.values
        tokens = zip(
            self.written.codes[first:end].tolist(),
            self.space_after[first:end].tolist(),
            strict=True,
        )
        return "".join(values[code] + " " * spaced for code, spaced in tokens)

    def sentence_text(self, sentence: int) -> str:
        tokens = self.tokens_in(sentence)
        return self.spell(tokens.start, tokens.stop).rstrip(" ")


def term_of(form: str, language: str = "") -> str:
    """What is counted as one term: letter case and the shape of an apostrophe do not matter."""
    return lower_case(standard_spelling(form), language)


def starts(lengths: Sequence[int] | Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def _has_space_after(misc: str) -> bool:
    return Token("", "", misc=misc).space_after


def _owners(run_starts: Indices) -> Indices:
    return np.repeat(np.arange(len(run_starts) - 1), np.diff(run_starts))
