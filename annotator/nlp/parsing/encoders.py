"""The pretrained encoders on offer. The web process reads this, so it imports no torch."""

from dataclasses import dataclass
from importlib.util import find_spec

from annotator.nlp.errors import InputError


@dataclass(frozen=True)
class Encoder:
    description: str
    repository: str  # on the Hugging Face Hub
    width: int
    layers: tuple[int, ...]  # whose mean is a word's vector; the ones above are never run


ENCODERS = {
    "xlm-roberta-base": Encoder(
        "XLM-R base: the most accurate; 100 languages, a download of 1.1 GB",
        "FacebookAI/xlm-roberta-base",
        width=768,
        layers=(5, 6, 7, 8),
    ),
    "minilm": Encoder(
        "Multilingual MiniLM: four times as fast as XLM-R; 50 languages, a download of 0.5 GB",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        width=384,
        layers=(5, 6, 7, 8),
    ),
}


def is_installed() -> bool:
    return find_spec("transformers") is not None


def find_encoder(name: str) -> Encoder:
    """An encoder that can run here."""
    if name not in ENCODERS:
        raise InputError(f"unknown encoder {name[:80]!r}; choose {' or '.join(ENCODERS)}")
    if not is_installed():
        raise InputError(
            f"the encoder {name} needs the encoder extra; in Treemend's folder, run "
            '.venv/bin/pip install ".[encoder]"'
        )
    return ENCODERS[name]
