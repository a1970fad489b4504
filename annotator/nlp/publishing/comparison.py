"""What became of each sentence between two releases."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

KINDS = {
    "changed": "Changed",
    "moved": "Moved to another split",
    "added": "Added",
    "removed": "Removed",
}


class Released(NamedTuple):
    split: str
    conllu: str


@dataclass(frozen=True)
class Fate:
    sentence: int
    kind: str  # one of KINDS; a sentence that both changed and moved has two fates
    before: Released | None
    after: Released | None


def fates(older: Mapping[int, Released], newer: Mapping[int, Released]) -> Iterator[Fate]:
    for sentence, after in newer.items():
        if (before := older.get(sentence)) is None:
            yield Fate(sentence, "added", None, after)
            continue
        if _content(before.conllu) != _content(after.conllu):
            yield Fate(sentence, "changed", before, after)
        if before.split != after.split:
            yield Fate(sentence, "moved", before, after)
    for sentence, before in older.items():
        if sentence not in newer:
            yield Fate(sentence, "removed", before, None)


def _content(conllu: str) -> list[str]:
    """Where a document opens, and how a repeated id is told apart, depend on the neighbours."""
    return [line for line in conllu.split("\n") if not line.startswith(("# newdoc", "# sent_id"))]
