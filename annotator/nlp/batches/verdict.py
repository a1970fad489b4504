"""What a sentence from outside means for the one that is stored."""

from dataclasses import dataclass
from enum import StrEnum

from annotator.nlp.treebank.tree import Tree


class Kind(StrEnum):
    CONFLICT = "conflict"  # both sides changed it
    REFUSED = "refused"  # it cannot be taken, for the reason given
    CHANGED = "changed"
    ADDED = "added"
    CONFIRMED = "confirmed"  # marked as checked in a workbook, with nothing to correct
    UNMARKED = "unmarked"  # neither corrected nor marked in a workbook
    STALE = "stale"  # an older version of what is stored
    MISSING = "missing"  # stored, but not in the file


TAKEN = (Kind.CHANGED, Kind.ADDED, Kind.CONFIRMED)  # without being asked for
OPTIONAL = (Kind.CONFLICT, Kind.STALE, Kind.UNMARKED)


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    tree: Tree | None = None  # what the sentence would become
    reason: str = ""
