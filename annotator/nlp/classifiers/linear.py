"""A linear classifier over named features, stored as safetensors and JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save
from scipy.sparse import csr_array

from annotator.nlp.classifiers.features import FeatureIndex, Features

Scores = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class LinearClassifier:
    labels: list[str]
    index: FeatureIndex
    weights: csr_array  # a row for each feature, a column for each label
    bias: Scores

    @classmethod
    def train(
        cls, rows: Iterable[Features], labels: Sequence[str], *, freedom: float = 1.0
    ) -> "LinearClassifier":
        """Logistic regression. `freedom` is scikit-learn's C: less keeps the weights smaller."""
        from sklearn.linear_model import LogisticRegression

        index, matrix = FeatureIndex.learn(rows)
        names = sorted(set(labels))
        weights = np.zeros((len(index.names), len(names)), dtype=np.float32)
        bias = np.zeros(len(names), dtype=np.float32)
        if len(names) > 1 and index.names:
            fitted = LogisticRegression(C=freedom, max_iter=500).fit(matrix, labels)
            # Of two labels, scikit-learn scores only the second.
            scored = len(fitted.intercept_)
            weights[:, -scored:], bias[-scored:] = fitted.coef_.T, fitted.intercept_
        return cls(names, index, csr_array(weights), bias)

    def scores(self, rows: Iterable[Features]) -> Scores:
        """The scores, with a row for each example and a column for each label."""
        return (self.index.matrix(rows) @ self.weights).toarray() + self.bias

    def probabilities(self, rows: Iterable[Features]) -> Scores:
        return softmax(self.scores(rows))

    def save(self, folder: Path, name: str) -> None:
        names = {"labels": self.labels, "features": self.index.names}
        (folder / f"{name}.json").write_text(json.dumps(names), encoding="utf-8")
        arrays = {part: getattr(self.weights, part) for part in ("data", "indices", "indptr")}
        (folder / f"{name}.safetensors").write_bytes(save(arrays | {"bias": self.bias}))

    @classmethod
    def load(cls, folder: Path, name: str) -> "LinearClassifier":
        names = json.loads((folder / f"{name}.json").read_bytes())
        arrays = read_arrays(folder / f"{name}.safetensors")
        shape = (len(names["features"]), len(names["labels"]))
        weights = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=shape)
        weights.check_format(full_check=True)  # SciPy's products trust the indices
        bias = arrays["bias"].reshape(shape[1])
        return cls(names["labels"], FeatureIndex(names["features"]), weights, bias)


def read_arrays(file: Path) -> dict[str, np.ndarray]:
    """Reads a safetensors file. If it is damaged, `model_folder.opened` explains the ValueError."""
    try:
        return load(file.read_bytes())
    except SafetensorError as error:
        raise ValueError(str(error)) from None


def softmax(scores: Scores) -> Scores:
    # The floor keeps the results clear of subnormal numbers, which are very slow.
    powers = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -40))
    return powers / powers.sum(axis=1, keepdims=True)
