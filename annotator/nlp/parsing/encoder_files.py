"""Finds an encoder's files on disk, or downloads them. It imports no torch."""

import io
from pathlib import Path
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.encoders import Encoder
from annotator.nlp.progress import Progress, no_progress

_WEIGHTS = "model.safetensors"
_FILES = ("config.json", "tokenizer.json", _WEIGHTS)


class EncoderUnavailable(InputError):
    """The encoder is not on disk, and could not be downloaded."""


def is_downloaded(encoder: Encoder) -> bool:
    return _on_disk(encoder) is not None


def encoder_folder(encoder: Encoder) -> Path:
    return _on_disk(encoder) or download(encoder)


def download(encoder: Encoder, progress: Progress = no_progress) -> Path:
    """Fetch the files that are missing into Hugging Face's cache, and return their folder."""
    if folder := _on_disk(encoder):
        return folder
    from huggingface_hub import hf_hub_download

    stops: list[BaseException] = []
    try:
        for name in _FILES:
            bar = _reporting_bar(progress if name == _WEIGHTS else no_progress, stops)
            path = hf_hub_download(
                encoder.repository, name, revision=encoder.revision, tqdm_class=bar, token=False
            )
    except Exception as error:  # the library passes on those of each of its HTTP clients
        if stops:
            raise stops[0] from None
        cause = str(error.__cause__ or error).partition("\n")[0][:200]
        raise EncoderUnavailable(
            f"the encoder {encoder.repository} is not on this machine and could not be "
            f"downloaded; check the connection and the free disk space ({cause})"
        ) from None
    progress(1)
    return Path(path).parent


def _on_disk(encoder: Encoder) -> Path | None:
    if encoder.folder:
        return encoder.folder
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(encoder.repository, name, revision=encoder.revision)
        for name in _FILES
    ]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _reporting_bar(progress: Progress, stops: list[BaseException]) -> Any:
    """A class of progress bar that draws nothing. If `progress` cancels, `stops` gets the error."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            try:
                progress(min(self.n / self.total, 1) if self.total else 0)
            except Exception as error:
                stops.append(error)
                raise

    return Bar
