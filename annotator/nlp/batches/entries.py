"""Merges lists of `name=value` entries by name: FEATS, MISC and a sentence's comments."""

from collections.abc import Callable, Sequence

Entries = Sequence[str]


def merge_entries(
    base: Entries, ours: Entries, theirs: Entries, theirs_wins: Callable[[Entries, Entries], bool]
) -> list[str]:
    """If the sides changed the same names differently, `theirs_wins` is asked once.

    It gets our and their entries of those names.
    """
    old, mine, other = map(_by_name, (base, ours, theirs))
    changed = [
        name for name in other | old if other.get(name) not in (old.get(name), mine.get(name))
    ]
    clashing = {name for name in changed if mine.get(name) != old.get(name)}
    if clashing and not theirs_wins(*(_named(side, clashing) for side in (ours, theirs))):
        changed = [name for name in changed if name not in clashing]
    merged = list(ours)
    for name in changed:
        names = [_name(entry) for entry in merged]
        place = names.index(name) if name in mine else _place_for(name, list(other), names)
        kept = [entry for entry in merged[place:] if _name(entry) != name]
        merged[place:] = [*other.get(name, ()), *kept]
    return merged


def _place_for(name: str, their_order: list[str], names: list[str]) -> int:
    """A new name goes after the one that it follows in their list."""
    for previous in reversed(their_order[: their_order.index(name)]):
        if previous in names:
            return len(names) - names[::-1].index(previous)
    return 0


def _name(entry: str) -> str:
    return entry.partition("=")[0].strip()


def _named(entries: Entries, names: set[str]) -> list[str]:
    return [entry for entry in entries if _name(entry) in names]


def _by_name(entries: Entries) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for entry in entries:
        grouped.setdefault(_name(entry), []).append(entry)
    return grouped
