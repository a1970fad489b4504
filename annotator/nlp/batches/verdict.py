"""What a sentence from a file, a workbook or git would do to the stored one."""

from dataclasses import dataclass
from enum import StrEnum

from annotator.nlp.treebank.structure import blocking, find_problems, is_whole_tree
from annotator.nlp.treebank.tree import Tree


class Kind(StrEnum):
    """In the order of a preview's tabs."""

    CONFLICT = "conflict"  # it would replace an edit made here
    QUESTIONED = "questioned"  # it has a label that the project does not know
    REFUSED = "refused"  # it cannot be taken, for the reason given
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    CONFIRMED = "confirmed"  # marked as checked in a workbook, with nothing to correct
    UNMARKED = "unmarked"  # neither corrected nor marked in a workbook
    STALE = "stale"  # an older version of what is stored
    MISSING = "missing"  # stored, but not in the file


TICKED = (Kind.CHANGED, Kind.ADDED, Kind.REMOVED, Kind.MOVED, Kind.CONFIRMED)  # from the start


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    tree: Tree | None = None  # what the sentence would become
    reason: str = ""


def if_sound(verdict: Verdict, replaced: Tree, *, several_roots: bool) -> Verdict:
    """Refuses a broken tree, and an unfinished one that would replace a whole tree."""
    if verdict.tree is None:
        return verdict
    was_whole = is_whole_tree(replaced, several_roots=several_roots)
    problems = find_problems(verdict.tree, several_roots=several_roots)
    if faults := blocking(problems, approving=was_whole):
        if verdict.kind == Kind.STALE:
            return Verdict(Kind.STALE, reason=verdict.reason)
        return Verdict(Kind.REFUSED, verdict.tree, " ".join(each.message for each in faults[:3]))
    return verdict
