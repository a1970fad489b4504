"""Keeps encoders' word vectors on disk, where every command and worker of a user finds them."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from annotator.nlp.parsing.encoders import Encoder

MAX_BYTES = 2 << 30


class VectorCache:
    """The oldest vectors give way to new ones. A cache that cannot be used only costs time."""

    def __init__(self, encoder: Encoder) -> None:
        self.width, self.prefix = encoder.width, encoder.identity

    def __enter__(self) -> "VectorCache":
        folder = os.environ.get("TREEMEND_CACHE_DIR") or platformdirs.user_cache_dir("treemend")
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.database = _opened(Path(folder, "vectors.sqlite3"))
        except (OSError, sqlite3.Error):
            self.database = _opened(":memory:")
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def read(self, keys: Iterable[str]) -> dict[str, np.ndarray]:
        found = {}
        with suppress(sqlite3.Error):
            for key in keys:
                query = "SELECT vectors FROM cache WHERE key = ?"
                for (stored,) in self.database.execute(query, [self.prefix + key]):
                    found[key] = np.frombuffer(stored, dtype=np.float16).reshape(-1, self.width)
        return found

    def write(self, vectors: dict[str, np.ndarray]) -> None:
        rows = ((self.prefix + key, array.tobytes()) for key, array in vectors.items())
        with suppress(sqlite3.Error), self.database:
            self.database.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?)", rows)
            while self._bytes_used() > MAX_BYTES:
                oldest = "SELECT rowid FROM cache ORDER BY rowid LIMIT 10"
                if not self.database.execute(
                    f"DELETE FROM cache WHERE rowid IN ({oldest})"
                ).rowcount:
                    break

    def _bytes_used(self) -> int:
        pages, free, size = (
            self.database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size


def _opened(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, vectors BLOB)")
    return database
