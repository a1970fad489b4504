"""Records the spacing around a token in MISC, so that the text can be spelled out again."""

import re

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.lines import MAX_TOKEN_CHARACTERS
from annotator.nlp.treebank.tree import Token, join_items, split_items

# A token's line must have room for the spacing on both sides, and for its annotation.
_MAX_ESCAPED = MAX_TOKEN_CHARACTERS * 2 // 5
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_UNESCAPES = {escape: plain for plain, escape in _ESCAPES.items()} | {r"\p": "|", "\\\\": "\\"}
_ESCAPE = re.compile(r"\\([strnp\\]|u[0-9A-C][0-9A-F]{3}|u[EF][0-9A-F]{3}|U000[1-9A-F][0-9A-F]{4})")


def spacing_cell(form: str, before: str, after: str) -> str:
    """The MISC cell of a token that has these invisible characters around it."""
    items = []
    if not after:
        items.append("SpaceAfter=No")
    elif after != " ":
        items.append(f"SpacesAfter={_escaped(after, form)}")
    if before:
        items.append(f"SpacesBefore={_escaped(before, form)}")
    return join_items(items)


def spelled_out(token: Token) -> str:
    """The token's form with the spacing that its MISC cell records."""
    entries = dict(item.partition("=")[::2] for item in split_items(token.misc))
    before, after = entries.get("SpacesBefore", ""), entries.get("SpacesAfter")
    usual = " " * token.space_after
    return _unescaped(before) + token.form + (usual if after is None else _unescaped(after))


def _unescaped(spacing: str) -> str:
    def character(found: re.Match[str]) -> str:
        return _UNESCAPES.get(found[0]) or chr(int(found[0][2:], 16))

    return _ESCAPE.sub(character, spacing)


def _escaped(spacing: str, form: str) -> str:
    escaped = "".join(map(_escape, spacing[: _MAX_ESCAPED + 1]))
    if len(escaped) > _MAX_ESCAPED:
        raise InputError(
            f"{len(spacing):,} blank characters stand in a row beside {form[:40]!r}, "
            "more than a CoNLL-U line can record; remove them"
        )
    return escaped


def _escape(character: str) -> str:
    code = ord(character)
    return _ESCAPES.get(character) or (f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}")
