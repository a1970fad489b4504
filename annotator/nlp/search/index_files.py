"""An index as a file that every process maps into memory, so that all share one copy.

The file is a line of JSON that locates the sections, and then the sections: arrays of 32-bit
integers, and lists of text. A list is decoded only when a search reads it.
"""

import json
import mmap
import os
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from annotator.nlp.search.column import Column, Rows
from annotator.nlp.search.index import Edges, Index

FORMAT = 1  # raise it when an index would be built differently from the same trees
_LABELS = "#labels"  # the edges' column, under a name that no feature has


def write_index(index: Index, path: Path) -> None:
    """Under a temporary name first, so that no reader sees half a file."""
    arrays = {"starts": index.starts, "sentence_of": index.sentence_of}
    arrays |= {"sources": index.edges.sources, "targets": index.edges.targets}
    sections = {name: _packed(array) for name, array in arrays.items()}
    sections["comments"] = _encoded("\n".join(lines) for lines in index.comments)
    for name, column in {**index.columns, _LABELS: index.edges.labels}.items():
        sections[f"{name} codes"] = _packed(column.codes)
        sections[f"{name} values"] = _encoded(value or "" for value in column.values[1:])
    places, body = {}, bytearray()
    for name, content in sections.items():
        places[name] = (len(body), len(content))
        body += content + bytes(-len(content) % 4)
    header = json.dumps({"columns": list(index.columns), "sections": places, "size": len(body)})
    partial = path.with_name(f"{uuid.uuid4().hex}.part")
    try:
        with partial.open("wb") as file:
            file.write(f"{header}{' ' * (3 - len(header) % 4)}\n".encode() + body)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def open_index(path: Path) -> Index:
    """Raises OSError or ValueError if the file is missing or cut short."""
    file = _File(path)
    edges = Edges(file.array("sources"), file.array("targets"), file.column(_LABELS))
    comments = _Comments(lambda: file.texts("comments"))
    return Index(file.array("starts"), file.array("sentence_of"), _Columns(file), edges, comments)


class _File:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.header = json.loads(self._mapped.readline())
        self._start = self._mapped.tell()
        if len(self._mapped) != self._start + self.header["size"]:
            raise ValueError(f"{path} is cut short")

    def array(self, name: str) -> Rows:
        return np.frombuffer(self._section(name), "<i4")

    def texts(self, name: str) -> list[str]:
        return str(self._section(name), "utf-8").split("\0")[:-1]

    def column(self, name: str) -> Column:
        return Column(self.array(f"{name} codes"), [None, *self.texts(f"{name} values")])

    def _section(self, name: str) -> memoryview:
        start, length = self.header["sections"][name]
        return memoryview(self._mapped)[self._start + start :][:length]


class _Columns(Mapping[str, Column]):
    def __init__(self, file: _File) -> None:
        self._file, self._names = file, file.header["columns"]
        self._read: dict[str, Column] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._read:
            self._read[name] = self._file.column(name)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class _Comments(Iterable[Sequence[str]]):
    def __init__(self, read: Callable[[], list[str]]) -> None:
        self._read = read

    def __iter__(self) -> Iterator[Sequence[str]]:
        return (text.split("\n") if text else [] for text in self._read())


def _packed(array: Rows) -> bytes:
    return array.astype("<i4").tobytes()


def _encoded(texts: Iterable[str]) -> bytes:
    """Each text ends with NUL, which no treebank holds."""
    return "".join(f"{text}\0" for text in texts).encode()
