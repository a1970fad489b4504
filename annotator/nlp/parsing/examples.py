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
    spelling_features,
    words_in_multiwords,
)
from annotator.nlp.parsing.vocabulary import LABEL_COLUMNS, UNKNOWN, Vocabulary, given_labels
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import Tree

IGNORED = -100  # a target that is not annotated
TARGET_COLUMNS = (*LABEL_COLUMNS, "head")


@dataclass(frozen=True)
class Example:
    features: np.ndarray  # [position, slot]
    targets: np.ndarray  # [position, target column]
    vectors: np.ndarray | None = None  # [word, encoder width]

    def __len__(self) -> int:
        return len(self.features)


@dataclass(frozen=True)
class Batch:
    rows: Tensor  # the distinct feature numbers, so that only their embeddings are touched
    features: Tensor  # [sentence, position, slot], as places in `rows`
    lengths: Tensor  # [sentence], the root included
    targets: dict[str, Tensor]  # [sentence, position]
    vectors: Tensor | None  # [sentence, position, encoder width]


def feature_matrix(sentence: Tree, vocabulary: Vocabulary) -> np.ndarray:
    numbers = vocabulary.feature_numbers
    matrix = np.full((len(sentence.words) + 1, SPELLING_FEATURES + 1), UNKNOWN, dtype=np.int32)
    matrix[0, 0] = numbers[ROOT]
    for position, word in enumerate(sentence.words, start=1):
        found = [numbers.get(feature, UNKNOWN) for feature in spelling_features(word.form)]
        matrix[position, : len(found)] = found
    matrix[words_in_multiwords(sentence), -1] = numbers[IN_MULTIWORD]
    return matrix


def target_matrix(sentence: Tree, vocabulary: Vocabulary) -> np.ndarray:
    """Blanks, unknown labels and the arcs of a broken tree teach nothing."""
    matrix = no_targets(sentence)
    for index, column in enumerate(LABEL_COLUMNS):
        numbers = vocabulary.label_numbers[column]
        labels = given_labels(sentence, column)
        matrix[1:, index] = [numbers.get(label or "", IGNORED) for label in labels]
    if not blocking(find_problems(sentence, several_roots=True), approving=False):
        heads = (word.head_id for word in sentence.words)
        matrix[1:, -1] = [IGNORED if head is None else head for head in heads]
    matrix[matrix[:, -1] == IGNORED, TARGET_COLUMNS.index("deprel")] = IGNORED
    return matrix


def no_targets(sentence: Tree) -> np.ndarray:
    return np.full((len(sentence.words) + 1, len(TARGET_COLUMNS)), IGNORED, dtype=np.int32)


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
    features = _padded([example.features for example in examples], UNKNOWN)
    rows, places = np.unique(features, return_inverse=True)
    targets = _padded([example.targets for example in examples], IGNORED)
    columns = torch.from_numpy(targets).to(device).long().unbind(-1)
    return Batch(
        torch.from_numpy(rows).to(device).long(),
        torch.from_numpy(places.reshape(features.shape)).to(device),
        torch.tensor([len(example) for example in examples], device=device),
        dict(zip(TARGET_COLUMNS, columns, strict=True)),
        _vectors(examples, device),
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
