"""The file in a learned tool's model folder that says which tool made it, and how."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import opened


def write_settings(folder: Path, tool: str, version: int, settings: dict[str, Any]) -> None:
    stored = json.dumps({"format": version, **settings}, ensure_ascii=False)
    (folder / f"{tool}.json").write_text(stored, encoding="utf-8")


@contextmanager
def opened_tool(path: Path, tool: str, version: int) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The checked files of a model's folder or zip, and its settings."""
    if not path.exists():
        raise InputError(f"{path}: there is no such model; make one with `treemend {tool} train`")
    with opened(path) as files:
        file = files / f"{tool}.json"
        if not file.is_file():
            raise InputError(f"{path}: another tool made this model; use `treemend {tool} train`")
        settings = json.loads(file.read_bytes())
        if settings["format"] != version:
            raise InputError(f"{path}: another version of Treemend made this model; train it again")
        yield files, settings
