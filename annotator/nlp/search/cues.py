"""The tests that a learned rule can make on a word X and on the words around it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from annotator.nlp.search.column import Column, Rows
from annotator.nlp.search.features import CONFIDENCE, FREQUENCY
from annotator.nlp.search.index import Index
from annotator.nlp.search.regexes import escaped
from annotator.nlp.search.request import number
from annotator.nlp.search.syntax import quoted

# A name with `$` may be the same word as another, as a neighbour often is the head.
WORD, HEAD, PREVIOUS, NEXT = "X", "Head", "Prev$", "Next$"
EDGE, CLAUSE, REQUIRED = "edge", "clause", "with"  # other places for a cue's text
_DOUBTS = (0.5, 0.8)
_SUFFIX = 3


@dataclass(frozen=True, eq=False)
class Cue:
    place: str
    values: Column  # for each word; absent where the cue says nothing
    spell: Callable[[str], str] = str

    def text(self, word: int) -> str:
        return self.spell(self.values.value(word) or "")


def feature_cue(index: Index, place: str, rows: Rows, name: str) -> Cue:
    column = index.feature(name)
    values = Column(np.where(rows >= 0, column.codes[rows], 0), column.values)
    return Cue(place, values, lambda value: f"{name}={quoted(value)}")


def relation_cue(index: Index) -> Cue:
    return Cue(EDGE, index.columns["deprel"].at(index.words), label_text)


def label_text(label: str) -> str:
    return label if label.isascii() and label.replace(":", "").isalpha() else quoted(label)


def neighbours(index: Index, step: int) -> Rows:
    """For each word, the row of the one before or after it, or -1."""
    rows = index.words + step
    return np.where(np.isin(rows, index.words), rows, -1)


def all_cues(index: Index) -> list[Cue]:
    """The word's own tag comes first."""
    words = index.words
    tag = "upos" if index.columns["upos"].codes.any() else "xpos"
    lemma = "lemma" if index.columns["lemma"].codes.any() else "form"
    heads = index.heads[words]
    places = {WORD: words, HEAD: heads, PREVIOUS: neighbours(index, -1), NEXT: neighbours(index, 1)}
    sides = [None, f"{WORD} << {HEAD}", f"{HEAD} << {WORD}"]
    cues = [
        *(feature_cue(index, *place, name) for place in places.items() for name in (tag, lemma)),
        relation_cue(index),
        feature_cue(index, HEAD, heads, "deprel"),
        Cue(CLAUSE, Column(1 + (heads < words).astype(np.int32), sides)),
        *_spelling_cues(index),
        *_parser_cues(index),
        *_dependent_cues(index, lemma),
    ]
    return [cue for cue in cues if cue.values.codes.any()]


def _spelling_cues(index: Index) -> Iterator[Cue]:
    def suffix(form: str) -> str | None:
        return f"form=/.*{escaped(form[-_SUFFIX:])}/" if len(form) > _SUFFIX else None

    def shape(form: str) -> str | None:
        if any(letter.isdigit() for letter in form):
            return r"form=/.*\d.*/"
        if form.isalpha() and form.isupper():
            return r"form=/\p{Lu}+/"
        return r"form=/\p{Lu}.*/" if form[0].isupper() else None

    forms = index.columns["form"].at(index.words)
    yield Cue(WORD, forms, lambda form: f"form={quoted(form)}")
    yield Cue(WORD, forms.mapped(suffix))
    yield Cue(WORD, forms.mapped(shape))


def _parser_cues(index: Index) -> Iterator[Cue]:
    def below(name: str, limit: float, text: str) -> Cue:
        values = index.feature(name).at(index.words)
        return Cue(WORD, values.mapped(lambda value: text if number(value) < limit else None))

    yield below(FREQUENCY, 1, f"{FREQUENCY}=0")
    yield from (below(CONFIDENCE, limit, f"{CONFIDENCE}<{limit}") for limit in _DOUBTS)


def _dependent_cues(index: Index, lemma: str) -> Iterator[Cue]:
    """The first dependent before the word, which is where many languages have their markers."""
    edges = index.edges.basic
    first = np.arange(index.size)
    np.minimum.at(first, edges.sources, edges.targets)
    relations, lemmas = index.columns["deprel"], index.columns[lemma]
    pairs = [
        (relations.value(row), lemmas.value(row)) if row != word else (None, None)
        for word, row in zip(index.words.tolist(), first[index.words].tolist(), strict=True)
    ]
    yield Cue(CLAUSE, Column.of(r and f"{WORD} -[{label_text(r)}]-> *" for r, _ in pairs))
    spelled = (
        relation and value and f"{WORD} -[{label_text(relation)}]-> D; D [{lemma}={quoted(value)}]"
        for relation, value in pairs
    )
    yield Cue(REQUIRED, Column.of(spelled))
