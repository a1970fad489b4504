"""Sentences as arrays of numbers, and batches of them. Position 0 of each is the root."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.features import (
    IN_MULTIWORD,
    ROOT,
    SPELLING_FEATURES,
    language_feature,
    spelling_features,
    words_in_multiwords,
)
from annotator.nlp.parsing.labels import LABEL_COLUMNS, given_labels, parts_of
from annotator.nlp.parsing.vocabulary import UNKNOWN, Vocabulary
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import Tree

IGNORED = -100  # a target that is not annotated
TARGET_COLUMNS = (*LABEL_COLUMNS, "head")
FIRST_AFFIX_SLOT = 2  # after the word and its shape
MULTIWORD_SLOT, LANGUAGE_SLOT = SPELLING_FEATURES, SPELLING_FEATURES + 1
_PARTS_A_WORD = 16
_FORMS_KEPT = 50_000


@dataclass(frozen=True)
class InUse:
    """Which of the network's outputs a sentence's treebank uses. The others are left alone."""

    parts: np.ndarray  # [part], of booleans
    relations: np.ndarray  # [relation]


@dataclass(frozen=True)
class Example:
    features: np.ndarray  # [position, slot]
    targets: np.ndarray  # [position, target column]
    parts: np.ndarray  # [position, slot]: part numbers from 1, then zeros; IGNORED if not annotated
    in_use: InUse
    vectors: np.ndarray | None = None  # [word, encoder width]
    revealed: np.ndarray | None = None  # [position, target column]: targets that are also input

    def __len__(self) -> int:
        return len(self.features)


@dataclass(frozen=True)
class Annotation:
    """Of a batch. What is not annotated is IGNORED."""

    columns: dict[str, Tensor]  # [sentence, position]
    parts: Tensor  # [sentence, position, slot]


@dataclass(frozen=True)
class Batch:
    rows: Tensor  # the distinct feature numbers, so that only their embeddings are touched
    features: Tensor  # [sentence, position, slot], as places in `rows`
    lengths: Tensor  # [sentence], the root included
    vectors: Tensor | None  # [sentence, position, encoder width]
    parts_in_use: Tensor  # [sentence, part]
    relations_in_use: Tensor  # [sentence, relation]
    targets: Annotation  # what the network has to find
    given: Annotation | None  # what it is told
    heads: Tensor  # [sentence, position]: from either of those, or else 0


class Numbering:
    """Turns sentences into examples for one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.features, self.labels = vocabulary.feature_numbers, vocabulary.label_numbers
        self.language = self.features.get(language_feature(vocabulary.language), UNKNOWN)
        bundles = {tags.feats for tags in (*vocabulary.tags, *vocabulary.inherited_tags)}
        parts = {part for feats in bundles for part in parts_of(feats)}
        relations = vocabulary.relations_in_use
        self.in_use = InUse(
            np.array([part in parts for part in self.labels["parts"]] or [False]),
            np.array([label in relations for label in self.labels["deprel"]] or [False]),
        )
        self._spellings: dict[str, list[int]] = {}

    def example(self, sentence: Tree, vectors: np.ndarray | None, annotated: bool) -> Example:
        size = len(sentence.words) + 1
        targets = np.full((size, len(TARGET_COLUMNS)), IGNORED, dtype=np.int32)
        parts = np.full((size, _PARTS_A_WORD), IGNORED, dtype=np.int16)
        if annotated:
            self._fill_targets(sentence, targets)
            self._fill_parts(sentence, parts)
        return Example(self._features(sentence), targets, parts, self.in_use, vectors)

    def _features(self, sentence: Tree) -> np.ndarray:
        if len(self._spellings) > _FORMS_KEPT:
            self._spellings.clear()
        known = self._spellings
        rows = [known.get(word.form) or self._spelling(word.form) for word in sentence.words]
        matrix = np.array([self._slots([self.features[ROOT]]), *rows], dtype=np.int32)
        if len(sentence.tokens) > len(sentence.words):
            matrix[words_in_multiwords(sentence), MULTIWORD_SLOT] = self.features[IN_MULTIWORD]
        return matrix

    def _spelling(self, form: str) -> list[int]:
        numbers = [self.features.get(feature, UNKNOWN) for feature in spelling_features(form)]
        return self._spellings.setdefault(form, self._slots(numbers))

    def _slots(self, numbers: list[int]) -> list[int]:
        return [*numbers, *[UNKNOWN] * (LANGUAGE_SLOT - len(numbers)), self.language]

    def _fill_targets(self, sentence: Tree, matrix: np.ndarray) -> None:
        """Blanks, unknown labels and the arcs of a broken tree teach nothing."""
        for index, column in enumerate(LABEL_COLUMNS):
            labels = given_labels(sentence, column)
            matrix[1:, index] = [self.labels[column].get(label or "", IGNORED) for label in labels]
        if not blocking(find_problems(sentence, several_roots=True), approving=False):
            heads = (word.head_id for word in sentence.words)
            matrix[1:, -1] = [IGNORED if head is None else head for head in heads]
        matrix[matrix[:, -1] == IGNORED, TARGET_COLUMNS.index("deprel")] = IGNORED

    def _fill_parts(self, sentence: Tree, matrix: np.ndarray) -> None:
        known = self.labels["parts"]
        for row, feats in zip(matrix[1:], given_labels(sentence, "feats"), strict=True):
            if feats is not None:
                numbers = [known[part] + 1 for part in parts_of(feats) if part in known]
                row[:] = (numbers + [0] * _PARTS_A_WORD)[:_PARTS_A_WORD]


def by_length(lengths: Sequence[int], positions: int) -> Iterator[list[int]]:
    """Group indices so that each group, padded to its longest, fills at most `positions`."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > positions:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device)

    def annotation(shown: np.ndarray) -> Annotation:
        columns = tensor(np.where(shown, targets, IGNORED)).long().unbind(-1)
        with_feats = shown[..., TARGET_COLUMNS.index("feats"), None]
        shown_parts = tensor(np.where(with_feats, parts, IGNORED)).long()
        return Annotation(dict(zip(TARGET_COLUMNS, columns, strict=True)), shown_parts)

    features = _padded([example.features for example in examples], UNKNOWN)
    rows, places = np.unique(features, return_inverse=True)
    targets = _padded([example.targets for example in examples], IGNORED)
    parts = _padded([example.parts for example in examples], IGNORED)
    revealed = np.zeros(targets.shape, dtype=bool)
    for row, example in zip(revealed, examples, strict=True):
        if example.revealed is not None:
            row[: len(example)] = example.revealed
    return Batch(
        tensor(rows).long(),
        tensor(places.reshape(features.shape)),
        torch.tensor([len(example) for example in examples], device=device),
        _vectors(examples, device),
        tensor(np.stack([example.in_use.parts for example in examples])),
        tensor(np.stack([example.in_use.relations for example in examples])),
        annotation(~revealed),
        annotation(revealed) if revealed.any() else None,
        tensor(targets[..., -1]).long().clamp(min=0),
    )


def _padded(arrays: Sequence[np.ndarray], padding: int) -> np.ndarray:
    shape = (len(arrays), max(map(len, arrays)), arrays[0].shape[1])
    padded = np.full(shape, padding, dtype=arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def _vectors(examples: Sequence[Example], device: torch.device) -> Tensor | None:
    vectors = [example.vectors for example in examples if example.vectors is not None]
    if not vectors:
        return None
    words = torch.from_numpy(_padded(vectors, 0)).to(device).float()
    return torch.nn.functional.pad(words, (0, 0, 1, 0))
