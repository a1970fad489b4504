"""Reads a list of words as people type it."""

import re

_BETWEEN_MEMBERS = re.compile(r"[,\t\n]|(?<=\w) ?;")  # a semicolon by itself can be a member


def read_members(text: str) -> list[str]:
    """The words of a class, which commas, semicolons, tabs or line ends separate."""
    members = (" ".join(member.split()) for member in _BETWEEN_MEMBERS.split(text))
    return list(dict.fromkeys(filter(None, members)))
