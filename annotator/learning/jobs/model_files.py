"""Moves models to and from storage, a zip each, and keeps the parsers in use loaded."""

import shutil
import tempfile
import uuid
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from django.core.files import File
from django.core.files.storage import default_storage

from annotator.learning.models import ParserModel
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.lexicon import Lexicon, read_lexicon
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.text_encoding import decode_lines

Loaded = TypeVar("Loaded")

_KEPT_LOADED = 3
_loaded: OrderedDict[str, Parser] = OrderedDict()


def store_parser(parser: Parser, project_id: int) -> str:
    name = store_zipped(parser.save, f"models/{project_id}")
    _remember(name, parser)
    return name


def store_zipped(save: Callable[[Path], None], place: str) -> str:
    """Returns its name in storage, for a row to refer to now that the file is complete."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as packed:
        folder = Path(scratch, "model")
        save(folder)
        with zipfile.ZipFile(packed, "w") as archive:
            for file in sorted(folder.iterdir()):
                archive.write(file, file.name)
        name = f"{place}/{uuid.uuid4().hex}.zip"
        try:
            return default_storage.save(name, File(packed))
        except OSError:
            default_storage.delete(name)  # the part that was written
            raise


def load_parser(model: ParserModel) -> Parser:
    name = str(model.file)
    try:
        parser = _loaded.get(name) or read_parser(name, str(model))
    except FileNotFoundError:
        raise InputError(f"The file of model {model.number} is missing from storage.") from None
    _remember(name, parser)
    return parser


def read_parser(stored_name: str, shown_name: str) -> Parser:
    return read_zipped(Parser.load, stored_name, shown_name)


def read_zipped(load: Callable[[Path], Loaded], stored_name: str, shown_name: str) -> Loaded:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "model.zip")
        with default_storage.open(stored_name) as stored, copy.open("wb") as target:
            shutil.copyfileobj(stored, target)
        try:
            return load(copy)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), shown_name)) from None


@lru_cache(maxsize=1)
def read_stored_lexicon(stored_name: str, shown_name: str) -> Lexicon:
    with default_storage.open(stored_name) as file:
        return read_lexicon(decode_lines(file, shown_name, None), shown_name)


def _remember(name: str, parser: Parser) -> None:
    _loaded[name] = parser
    _loaded.move_to_end(name)
    while len(_loaded) > _KEPT_LOADED:
        _loaded.popitem(last=False)
