"""Looks up a property of a Word paragraph or run, which it may inherit from its styles."""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import nsmap, qn

_OFF = ("0", "false", "off")


def value_at(element: Any, path: str) -> str | None:
    """The `w:val` at a path such as `w:pPr/w:pStyle`: empty if it has none, None if absent."""
    found = element.find(path, nsmap)
    return None if found is None else found.get(qn("w:val"), "")


def is_on(value: str | None) -> bool:
    return value is not None and value not in _OFF


class Styles:
    def __init__(self, root: Any) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in root.iter(qn("w:style"))}

    def lineage(self, name: str | None) -> Iterator[Any]:
        """A style, then the one that it is based on, and so on."""
        seen = set()
        while name is not None and name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = value_at(self._styles[name], "w:basedOn")

    def inherited(self, element: Any, path: str, *styles: str | None) -> str | None:
        """The element's own value at `path`, or else that of the first style that has one."""
        owners = (element, *(style for name in styles for style in self.lineage(name)))
        return next((v for owner in owners if (v := value_at(owner, path)) is not None), None)
