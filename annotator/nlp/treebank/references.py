"""The places where one line of a sentence names another: HEAD, DEPS, and some MISC entries."""

from collections.abc import Callable, Iterator

from annotator.nlp.treebank.tree import BLANK, Token, join_items, split_items

Rename = Callable[[str], str | None]


def referred(field: str, cell: str) -> set[str]:
    """The IDs that a cell names. `field` is one of a token's fields."""
    if field == "head":
        return {cell}
    found: set[str] = set()
    if field in _RENAMERS:
        _RENAMERS[field](cell, found.add)
    return found


def with_references(line: Token, rename: Rename) -> Token:
    """Rewrite the IDs that a line names. Where `rename` gives None, the reference is removed."""
    head = rename(line.head)
    return line._replace(
        head=head or BLANK,
        deprel=line.deprel if head else BLANK,
        deps=_in_deps(line.deps, rename),
        misc=_in_misc(line.misc, rename),
    )


def _prefixed(items: list[str], rename: Rename) -> Iterator[str]:
    """Items of the form `ID:label`."""
    for item in items:
        head, colon, label = item.partition(":")
        if not colon:
            yield item
        elif new := rename(head):
            yield f"{new}:{label}"


def _in_deps(cell: str, rename: Rename) -> str:
    return join_items(_prefixed(split_items(cell), rename))


def _in_misc(cell: str, rename: Rename) -> str:
    items = []
    for item in split_items(cell):
        name, _, value = item.partition("=")
        if value and name == "CopyOf":
            renamed = rename(value)
        elif value and name == "CxnElt":
            renamed = ",".join(_prefixed(value.split(","), rename))
        else:
            items.append(item)
            continue
        if renamed:
            items.append(f"{name}={renamed}")
    return join_items(items)


_RENAMERS = {"deps": _in_deps, "misc": _in_misc}
