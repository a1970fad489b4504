"""A model's own files: a description in JSON, and the weights."""

import json
from dataclasses import asdict, astuple, replace
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from annotator.nlp.parsing import description
from annotator.nlp.parsing.adapters import unpacked
from annotator.nlp.parsing.description import require
from annotator.nlp.parsing.encoders import find_encoder
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import Vocabulary

DESCRIPTION = "parser.json"
WEIGHTS = "parser.safetensors"
ADAPTERS = "adapters.safetensors"
_WIDEST_LAYER, _MOST_LAYERS = 1024, 8


def write_model(
    model: Model, learned: frozenset[str], folder: Path, precision: torch.dtype = torch.float32
) -> None:
    # On a GPU an LSTM's weights share one buffer, which safetensors refuses; copies do not.
    weights = {
        name: weight.to("cpu", precision, copy=True)
        for name, weight in model.network.state_dict().items()
    }
    (folder / WEIGHTS).write_bytes(safetensors.torch.save(weights))
    if model.encoder and model.encoder.adapters:
        (folder / ADAPTERS).write_bytes(model.encoder.adapters)
    stored = {
        "encoder": model.encoder.name if model.encoder else None,
        "adapted": bool(model.encoder and model.encoder.adapters),
        "shape": asdict(model.network.shape),
        "calibration": asdict(model.calibration),
        "vocabulary": description.of_vocabulary(model.vocabulary),
        **description.of_lemmatiser(model.lemmatiser),
        "lexicon": [[form, lemma, *tags] for form, (lemma, tags) in model.lexicon],
        "learned": sorted(learned),
    }
    (folder / DESCRIPTION).write_text(json.dumps(stored, ensure_ascii=False), "utf-8")


def read_model(folder: Path) -> tuple[Model, frozenset[str]]:
    """The model and the texts it learned. Anyone may have made the files, so all is checked."""
    stored = json.loads((folder / DESCRIPTION).read_bytes())
    vocabulary = description.vocabulary(stored["vocabulary"])
    shape = Shape(**{"plain": True} | stored["shape"])  # format 1 does not say
    encoder = find_encoder(stored["encoder"]) if stored["encoder"] else None
    require(shape.encoder_width == (encoder.width if encoder else 0), "encoder")
    if encoder and shape.plain:
        encoder = replace(encoder, quick=False)
    if encoder and stored.get("adapted"):
        encoder = replace(encoder, adapters=_adapters(folder / ADAPTERS))
    model = Model(
        vocabulary,
        _network(shape, vocabulary, _weights((folder / WEIGHTS).read_bytes())),
        description.lemmatiser(stored),
        description.calibration(stored["calibration"]),
        encoder,
        description.lexicon(stored.get("lexicon", ())),
    )
    return model, frozenset(map(str, stored["learned"]))


def _weights(stored: bytes) -> dict[str, Tensor]:
    try:
        weights = safetensors.torch.load(stored)
    except safetensors.SafetensorError as error:
        raise ValueError(error) from error
    require(
        all(weight.sum(dtype=torch.float32).isfinite() for weight in weights.values()), "weights"
    )
    return weights


def _adapters(path: Path) -> bytes:
    stored = path.read_bytes()
    _weights(stored)  # refuses damaged or infinite ones
    require(all(one.is_consistent for one in unpacked(stored).values()), "adapters")
    return stored


def _network(shape: Shape, vocabulary: Vocabulary, weights: dict[str, Tensor]) -> Network:
    require(max(astuple(shape)) <= _WIDEST_LAYER and 0 < shape.layers <= _MOST_LAYERS, "sizes")
    require(weights["embeddings"].shape == (len(vocabulary.features) + 1, shape.embedding), "sizes")
    network = Network(shape, vocabulary)
    network.load_state_dict(weights)
    return network.to(best_device())
