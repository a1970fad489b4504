"""The pretrained encoders on offer. The web process reads this, so it imports no torch."""

import hashlib
import json
import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from annotator.nlp.errors import InputError

STARTER_ENCODER = "xlm-roberta-base"
NO_ENCODER = "none"  # the name that options and settings give to the small parser


@dataclass(frozen=True)
class Encoder:
    name: str
    description: str
    repository: str  # on the Hugging Face Hub
    revision: str
    width: int
    layers: tuple[int, ...] = (5, 6, 7, 8)  # whose mean is a vector; those above are never run
    # Whether it multiplies in 8 bits, and leaves out the pieces that are only a space.
    quick: bool = False
    outliers: tuple[int, ...] = ()  # dimensions too large for 8 bits
    folder: Path | None = None  # holds its files, which are then not downloaded
    adapters: bytes = field(default=b"", repr=False)  # packed; a model brings its own

    @cached_property
    def identity(self) -> str:
        """The same for encoders that give the same vectors."""
        adapters = hashlib.sha256(self.adapters).hexdigest()[:16] if self.adapters else ""
        return f"{self.folder or self.repository} {self.layers} {'quick ' * self.quick}{adapters}"


_ALL = (
    Encoder(
        STARTER_ENCODER,
        "XLM-R base: the most accurate; 100 languages, a download of 1.1 GB",
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        width=768,
        quick=True,
        outliers=(72, 89, 145, 184, 239, 259, 306, 459, 588, 720, 723, 741),
    ),
    Encoder(
        "minilm",
        "Multilingual MiniLM: faster than XLM-R; 50 languages, a download of 0.5 GB",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        width=384,
    ),
)
ENCODERS = {encoder.name: encoder for encoder in _ALL}


def default_encoder() -> str | None:
    """What to train on unless someone chooses: TREEMEND_ENCODER, or else the starter's."""
    name = os.environ.get("TREEMEND_ENCODER") or STARTER_ENCODER
    return None if name == NO_ENCODER else name


def find_encoder(name: str) -> Encoder:
    """A folder of its name in TREEMEND_ENCODERS_DIR takes the place of the download."""
    if name not in ENCODERS:
        choices = ", ".join(ENCODERS)
        raise InputError(f"unknown encoder {name[:80]!r}; choose {choices} or {NO_ENCODER}")
    encoder = ENCODERS[name]
    parent = os.environ.get("TREEMEND_ENCODERS_DIR")
    if not parent or not (config := Path(parent, name, "config.json")).is_file():
        return encoder
    width = json.loads(config.read_bytes())["hidden_size"]
    outliers = tuple(dimension for dimension in encoder.outliers if dimension < width)
    return replace(encoder, width=width, outliers=outliers, folder=config.parent)
