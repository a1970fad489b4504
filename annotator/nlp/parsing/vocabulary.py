"""The spelling features and the labels that a model knows, and how often its data showed them."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import numpy as np

from annotator.nlp.parsing.features import (
    IN_MULTIWORD,
    ROOT,
    spelling_features,
    words_in_multiwords,
)
from annotator.nlp.parsing.heritage import Heritage
from annotator.nlp.parsing.labels import (
    LABEL_COLUMNS,
    ON_ROOT,
    ON_WORD,
    Tags,
    base_of,
    given_labels,
    given_tags,
    parts_of,
)
from annotator.nlp.treebank.tree import BLANK, Token, Tree

UNKNOWN = 0  # the number of every feature that training has not shown
# Memory grows with these numbers. Real treebanks stay well below them.
MOST_LABELS = {"upos": 500, "xpos": 4000, "feats": 4000, "deprel": 500}
MOST_PARTS = 1000
_SEVERAL_ROOTS_SHARE = 0.05  # below this, a second root is a slip and not the scheme

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Vocabulary:
    features: dict[str, int] = field(default_factory=dict)  # how often each was seen
    # For each column and label, where the label was seen: beside which UPOS tags, or for a
    # relation on which kind of head. A label that only the starter's data had was seen nowhere.
    labels: dict[str, dict[str, list[str]]] = field(
        default_factory=lambda: {column: {} for column in LABEL_COLUMNS}
    )
    forms: dict[str, int] = field(default_factory=dict)  # in lower case, with their counts
    trees: int = 0
    forests: int = 0  # sentences with several roots
    parts: tuple[str, ...] = ()  # single morphological features, such as `Case=Nom`
    tags: dict[Tags, int] = field(default_factory=dict)
    relations: dict[str, int] = field(default_factory=dict)
    heritage: Heritage | None = None

    @property
    def several_roots(self) -> bool:
        return self.forests > _SEVERAL_ROOTS_SHARE * (self.trees + self.forests)

    @property
    def words(self) -> int:
        return sum(self.forms.values())

    @property
    def language(self) -> str | None:
        return self.heritage.language if self.heritage else None

    @cached_property
    def feature_numbers(self) -> dict[str, int]:
        return {feature: number for number, feature in enumerate(self.features, start=1)}

    @cached_property
    def feature_counts(self) -> np.ndarray:
        return np.array([0, *self.features.values()], dtype=np.float32)

    @cached_property
    def label_numbers(self) -> dict[str, dict[str, int]]:
        """For each column, and for the `parts` of features and the `bases` of relations."""
        bases = dict.fromkeys(map(base_of, self.labels["deprel"]))
        kinds: dict[str, Iterable[str]] = {**self.labels, "parts": self.parts, "bases": bases}
        return {
            kind: {label: number for number, label in enumerate(labels)}
            for kind, labels in kinds.items()
        }

    @cached_property
    def inherited_tags(self) -> dict[Tags, int]:
        """Those of the starter's that may be proposed."""
        if not self.heritage or self.leaves_blank("upos"):
            return {}
        return self.heritage.tags_beside(self.tags, with_features=not self.leaves_blank("feats"))

    @cached_property
    def relations_in_use(self) -> dict[str, list[str]]:
        """Those that may be proposed, and on which kinds of head."""
        inherited = self.heritage.relations_beside(self.relations) if self.heritage else {}
        usual = {label: [ON_ROOT if label == "root" else ON_WORD] for label in inherited}
        return usual | {label: seen for label, seen in self.labels["deprel"].items() if seen}

    def leaves_blank(self, column: str) -> bool:
        """Whether the data has trees, and nothing in the column."""
        return self.trees + self.forests > 0 and not any(self.labels[column].values())

    def seen_with(self, column: str, context: str) -> np.ndarray:
        """Which of a column's labels were seen in a context; all in use, if none was."""
        used = self.relations_in_use if column == "deprel" else self.labels[column]
        seen = np.array([context in used.get(label, ()) for label in self.labels[column]], bool)
        return seen if seen.any() else np.array([one in used for one in self.labels[column]], bool)

    def grown(self, sentences: Sequence[Tree]) -> "Vocabulary":
        words = [word for sentence in sentences for word in sentence.words]
        roots = [_roots(sentence) for sentence in sentences]
        labels = self._grown_labels(sentences)
        parts = (part for feats in labels["feats"] for part in parts_of(feats))
        tags = Counter(one for sentence in sentences for one in given_tags(sentence) if any(one))
        relations = Counter(word.deprel for word in words if word.deprel in labels["deprel"])
        return Vocabulary(
            self._grown_features(sentences),
            labels,
            dict(Counter(self.forms) + Counter(word.form.lower() for word in words)),
            self.trees + roots.count(1),
            self.forests + sum(count > 1 for count in roots),
            tuple(dict.fromkeys([*self.parts, *parts]))[:MOST_PARTS],
            dict(Counter(self.tags) + tags),
            dict(Counter(self.relations) + relations),
            self.heritage,
        )

    def emptied(self) -> "Vocabulary":
        """Without the words and counts of its own data. Its labels stay, as seen nowhere."""
        if not self.heritage:
            return Vocabulary()
        features = dict(islice(self.features.items(), self.heritage.features))
        labels = {column: seen_nowhere(known) for column, known in self.labels.items()}
        return replace(Vocabulary(features, labels), parts=self.parts, heritage=self.heritage)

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
        full = set()
        for (column, label, context), _ in Counter(_labels_in_context(sentences)).most_common():
            if label in labels[column] or len(labels[column]) < MOST_LABELS[column]:
                labels[column][label] = sorted({*labels[column].get(label, ()), context})
            else:
                full.add(column)
        for column in sorted(full):
            message = "%s has over %d different labels; the rarest are not learned."
            log.warning(message, column.upper(), MOST_LABELS[column])
        return labels


def seen_nowhere(labels: Iterable[str]) -> dict[str, list[str]]:
    """A column of `Vocabulary.labels` that only the starter's data had."""
    return {label: [] for label in labels}


def _roots(sentence: Tree) -> int:
    """None are counted in a tree that is only partly annotated."""
    heads = [word.head for word in sentence.words]
    return 0 if BLANK in heads else heads.count("0")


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
