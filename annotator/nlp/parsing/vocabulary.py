"""The features and labels that a model knows. It only grows, so every number keeps its meaning."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from annotator.nlp.parsing.features import (
    IN_MULTIWORD,
    ROOT,
    spelling_features,
    words_in_multiwords,
)
from annotator.nlp.treebank.tree import BLANK, Token, Tree

TAG_COLUMNS = ("upos", "xpos", "feats")
LABEL_COLUMNS = (*TAG_COLUMNS, "deprel")
UNKNOWN = 0  # the number of every feature that training has not shown
ON_ROOT, ON_WORD = "root", "word"
_SEVERAL_ROOTS_SHARE = 0.05  # below this, a second root is a slip and not the scheme


@dataclass(frozen=True)
class Vocabulary:
    features: dict[str, int] = field(default_factory=dict)  # how often each was seen
    # For each column and label, where the label was seen: beside which UPOS tags, or for a
    # relation on which kind of head.
    labels: dict[str, dict[str, list[str]]] = field(
        default_factory=lambda: {column: {} for column in LABEL_COLUMNS}
    )
    forms: dict[str, int] = field(default_factory=dict)  # in lower case, with their counts
    trees: int = 0
    forests: int = 0  # sentences with several roots

    @property
    def several_roots(self) -> bool:
        return self.forests > _SEVERAL_ROOTS_SHARE * (self.trees + self.forests)

    @property
    def words(self) -> int:
        return sum(self.forms.values())

    @cached_property
    def feature_numbers(self) -> dict[str, int]:
        return {feature: number for number, feature in enumerate(self.features, start=1)}

    @cached_property
    def feature_counts(self) -> np.ndarray:
        return np.array([0, *self.features.values()], dtype=np.float32)

    @cached_property
    def label_numbers(self) -> dict[str, dict[str, int]]:
        return {
            column: {label: number for number, label in enumerate(labels)}
            for column, labels in self.labels.items()
        }

    def seen_with(self, column: str, context: str) -> np.ndarray:
        """Which of a column's labels were seen in a context; all of them, if none was."""
        seen = np.array([context in contexts for contexts in self.labels[column].values()], bool)
        return seen if seen.any() else np.ones(len(seen), dtype=bool)

    def grown(self, sentences: Sequence[Tree]) -> "Vocabulary":
        words = (word for sentence in sentences for word in sentence.words)
        roots = [sum(word.head == "0" for word in sentence.words) for sentence in sentences]
        return Vocabulary(
            self._grown_features(sentences),
            self._grown_labels(sentences),
            dict(Counter(self.forms) + Counter(word.form.lower() for word in words)),
            self.trees + roots.count(1),
            self.forests + sum(count > 1 for count in roots),
        )

    def _grown_features(self, sentences: Sequence[Tree]) -> dict[str, int]:
        counts = Counter(self.features)
        counts[ROOT] += len(sentences)
        counts[IN_MULTIWORD] += sum(len(words_in_multiwords(sentence)) for sentence in sentences)
        forms = Counter(word.form for sentence in sentences for word in sentence.words)
        for form, count in forms.items():
            for feature in spelling_features(form):
                counts[feature] += count
        return dict(counts)

    def _grown_labels(self, sentences: Sequence[Tree]) -> dict[str, dict[str, list[str]]]:
        labels = {column: dict(known) for column, known in self.labels.items()}
        for column, label, context in dict.fromkeys(_labels_in_context(sentences)):
            labels[column][label] = sorted({*labels[column].get(label, ()), context})
        return labels


def given_labels(sentence: Tree, column: str) -> list[str | None]:
    """Each word's label, or None where it is not annotated."""
    cells = [getattr(word, column) for word in sentence.words]
    if column == "feats" and any(cell != BLANK for cell in cells):
        # Among words that have features, a tagged word without any really has none.
        return [None if word.feats == word.upos == BLANK else word.feats for word in sentence.words]
    return [None if cell == BLANK else cell for cell in cells]


def _labels_in_context(sentences: Sequence[Tree]) -> Iterator[tuple[str, str, str]]:
    for sentence in sentences:
        for column in LABEL_COLUMNS:
            for word, label in zip(sentence.words, given_labels(sentence, column), strict=True):
                if label is not None:
                    yield column, label, _context(word, column)


def _context(word: Token, column: str) -> str:
    if column != "deprel":
        return word.upos
    return {"0": ON_ROOT, BLANK: BLANK}.get(word.head, ON_WORD)
