"""A model as two files: its description in JSON, and its weights in safetensors."""

import json
import re
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.encoders import find_encoder
from annotator.nlp.parsing.examples import TARGET_COLUMNS
from annotator.nlp.parsing.features import IN_MULTIWORD, ROOT
from annotator.nlp.parsing.lemmas import Entry, Lemmatiser
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import LABEL_COLUMNS, Vocabulary

DESCRIPTION = "parser.json"
WEIGHTS = "parser.safetensors"
_WIDEST_LAYER, _MOST_LAYERS = 1024, 8
_CELL = re.compile(r"[^\t\n\r\0]+")


def write_model(model: Model, learned: frozenset[str], folder: Path) -> None:
    # On a GPU an LSTM's weights share one buffer, which safetensors refuses; copies do not.
    weights = {name: one.cpu().clone() for name, one in model.network.state_dict().items()}
    (folder / WEIGHTS).write_bytes(safetensors.torch.save(weights))
    description = {
        "encoder": model.encoder_name,
        "shape": asdict(model.network.shape),
        "calibration": asdict(model.calibration),
        "vocabulary": {one.name: getattr(model.vocabulary, one.name) for one in fields(Vocabulary)},
        "lemmas": [[*entry, count] for entry, count in model.lemmatiser.counts.items()],
        "learned": sorted(learned),
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), "utf-8")


def read_model(folder: Path) -> tuple[Model, frozenset[str]]:
    """The model and the texts it learned. Anyone may have made the files, so all is checked."""
    stored = json.loads((folder / DESCRIPTION).read_bytes())
    vocabulary = _vocabulary(stored["vocabulary"])
    shape, encoder = Shape(**stored["shape"]), stored["encoder"]
    _require(shape.encoder_width == (find_encoder(encoder).width if encoder else 0), "encoder")
    network = _network(shape, vocabulary, _weights(folder / WEIGHTS))
    lemmatiser, calibration = _lemmatiser(stored["lemmas"]), _calibration(stored["calibration"])
    model = Model(vocabulary, network, lemmatiser, calibration, encoder)
    return model, frozenset(map(str, stored["learned"]))


def _vocabulary(stored: dict[str, Any]) -> Vocabulary:
    vocabulary = Vocabulary(**stored)
    counts = [*vocabulary.features.values(), *vocabulary.forms.values()]
    _require(all(count >= 0 for count in [*counts, vocabulary.trees, vocabulary.forests]), "counts")
    _require({ROOT, IN_MULTIWORD} <= vocabulary.features.keys(), "features")
    _require(tuple(vocabulary.labels) == LABEL_COLUMNS, "columns")
    for labels in vocabulary.labels.values():
        for label, contexts in labels.items():
            _require(all(map(_CELL.fullmatch, [label, *contexts])), "labels")
    return vocabulary


def _weights(path: Path) -> dict[str, Tensor]:
    try:
        weights = safetensors.torch.load(path.read_bytes())
    except safetensors.SafetensorError as error:
        raise ValueError(error) from error
    _require(all(weight.isfinite().all() for weight in weights.values()), "weights")
    return weights


def _network(shape: Shape, vocabulary: Vocabulary, weights: dict[str, Tensor]) -> Network:
    _require(max(astuple(shape)) <= _WIDEST_LAYER and 0 < shape.layers <= _MOST_LAYERS, "sizes")
    _require(
        weights["embeddings"].shape == (len(vocabulary.features) + 1, shape.embedding), "sizes"
    )
    network = Network(shape, vocabulary)
    network.load_state_dict(weights)
    return network.to(best_device())


def _lemmatiser(rows: list[list[Any]]) -> Lemmatiser:
    counts = {Entry(*cells): count for *cells, count in rows}
    _require(
        all(all(map(_CELL.fullmatch, entry)) and counts[entry] > 0 for entry in counts), "lemmas"
    )
    return Lemmatiser(counts)


def _calibration(stored: dict[str, Any]) -> Calibration:
    calibration = Calibration(**stored)
    temperatures = (calibration.temperatures[column] for column in TARGET_COLUMNS)
    _require(calibration.words > 0 and all(0.1 < one < 100 for one in temperatures), "calibration")
    return calibration


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"impossible {part}")
