"""The MISC entries that hold frames. They name no word, so they move with their words.

`Frame:k3x9=Obligation` stands on each word of a trigger, and `Frame:k3x9:Action=subtree` on an
element. The key only ties a frame's entries together. The editor's `frames/entries.js` agrees.
"""

import re
from typing import NamedTuple

PREFIX = "Frame:"
SUBTREE, WORD = "subtree", "word"
UNEXPRESSED = ("DNI", "INI", "CNI")  # FrameNet's definite, indefinite and constructional absence

_ENTRY = re.compile(r"Frame:([0-9a-z]+)(?::([^:=]+))?=(.+)")


class Entry(NamedTuple):
    key: str
    element: str  # empty on a trigger
    value: str  # the frame's name; for an element SUBTREE, WORD or one of UNEXPRESSED

    def __str__(self) -> str:
        element = f":{encoded(self.element)}" if self.element else ""
        return f"{PREFIX}{self.key}{element}={encoded(self.value)}"


def read_entry(item: str) -> Entry | None:
    found = _ENTRY.fullmatch(item)
    if found is None or (found[2] and found[3] not in (SUBTREE, WORD, *UNEXPRESSED)):
        return None
    return Entry(found[1], decoded(found[2] or ""), decoded(found[3]))


def encoded(name: str) -> str:
    """Escapes the characters that separate the parts of a MISC cell."""
    return re.sub(r"[\0- %:;=|]", lambda sign: f"%{ord(sign[0]):02X}", name)


def decoded(name: str) -> str:
    return re.sub("%([0-7][0-9A-F])", lambda code: chr(int(code[1], 16)), name)
