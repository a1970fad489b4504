"""The parameters of a `process` request, checked. The web process reads them, so no torch."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from annotator.nlp.errors import InputError

MAX_BYTES = 10 * 2**20
TOKENISED = ("tokenizer", "generic_tokenizer")
_INPUTS = ("conllu", "horizontal", "vertical", *TOKENISED)
_OUTPUTS = ("conllu", "horizontal", "plaintext", "vertical")


@dataclass(frozen=True)
class Format:
    """Written as `name` or `name=option;option`."""

    name: str
    options: frozenset[str]


@dataclass(frozen=True)
class ProcessRequest:
    data: str
    input: Format
    output: Format
    tags: bool
    parses: bool

    @classmethod
    def read(cls, parameters: Mapping[str, str]) -> "ProcessRequest":
        """As in UDPipe, `tokenizer`, `tagger` and `parser` count by being there, even if empty."""
        if "data" not in parameters:
            raise InputError("Required argument 'data' is missing.")
        if len(parameters["data"].encode()) > MAX_BYTES:
            raise InputError(f"The data has over {MAX_BYTES >> 20} MB. Send it in parts.")
        source = parameters.get("input") or "conllu"
        if "tokenizer" in parameters:
            source = f"tokenizer={parameters['tokenizer']}"
        return cls(
            unicodedata.normalize("NFC", parameters["data"].removeprefix("\ufeff")),
            _format(source, "input", _INPUTS),
            _format(parameters.get("output") or "conllu", "output", _OUTPUTS),
            tags=parameters.get("tagger", "none") != "none",
            parses=parameters.get("parser", "none") != "none",
        )


def _format(text: str, role: str, known: tuple[str, ...]) -> Format:
    name, _, options = text.partition("=")
    if name not in known:
        raise InputError(f"Unknown {role} format '{name[:40]}'. Use one of: {', '.join(known)}.")
    return Format(name, frozenset(option.partition("=")[0] for option in options.split(";")))
