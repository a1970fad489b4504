"""A model on disk: a flat folder of JSON and safetensors files, or a zip of one."""

import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path, PurePosixPath
from typing import Any

import safetensors.torch
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.lemmas import Entry, Lemmatiser
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import Vocabulary

FORMAT = 1
DESCRIPTION = "model.json"
WEIGHTS = "weights.safetensors"


def write_model(model: Model, learned: frozenset[str], folder: Path) -> None:
    weights = {name: one.cpu().clone() for name, one in model.network.state_dict().items()}
    (folder / WEIGHTS).write_bytes(safetensors.torch.save(weights))
    vocabulary = model.vocabulary
    description = {
        "format": FORMAT,
        "encoder": model.encoder_name,
        "shape": asdict(model.network.shape),
        "calibration": asdict(model.calibration),
        "vocabulary": {name: getattr(vocabulary, name) for name in vocabulary.__dataclass_fields__},
        "lemmas": [[*entry, count] for entry, count in model.lemmatiser.counts.items()],
        "learned": sorted(learned),
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False), "utf-8")


def read_model(folder: Path) -> tuple[Model, frozenset[str]]:
    stored = json.loads((folder / DESCRIPTION).read_bytes())
    vocabulary = Vocabulary(**stored["vocabulary"])
    network = Network(Shape(**stored["shape"]), vocabulary)
    network.load_state_dict(safetensors.torch.load((folder / WEIGHTS).read_bytes()))
    lemmatiser = Lemmatiser({Entry(*row[:4]): row[4] for row in stored["lemmas"]})
    model = Model(vocabulary, network.to(best_device()), lemmatiser, Calibration(**stored["calibration"]), stored["encoder"])
    return model, frozenset(stored["learned"])
