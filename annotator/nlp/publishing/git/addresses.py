"""Reads a repository's address and branch names as people type them."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from dulwich.refs import Ref, check_ref_format

from annotator.nlp.errors import InputError

_SCP_STYLE = re.compile(r"([\w.-]+@[\w.-]+):(?!//)(.+)")
_SSH_USER = re.compile(r"\w[\w.-]*")
_EXAMPLES = (
    "Give the repository's address, such as https://example.org/team/treebank.git or "
    "git@example.org:team/treebank.git."
)


@dataclass(frozen=True)
class Credentials:
    username: str = ""
    password: str = field(default="", repr=False)  # or an access token
    ssh_key: str = field(default="", repr=False)


def read_address(typed: str) -> tuple[str, Credentials]:
    """A URL or an absolute path, and any name and password that were typed inside it."""
    typed = typed.strip()
    if typed.startswith("file:///"):
        typed = unquote(typed.removeprefix("file://"))
    if is_local(typed):
        return typed, Credentials()
    if scp := _SCP_STYLE.fullmatch(typed):
        return f"{scp[1]}:{scp[2]}", Credentials()
    try:
        parts = urlsplit(typed)
        host = parts.netloc.rpartition("@")[2]
    except ValueError:
        raise InputError(_EXAMPLES) from None
    if parts.scheme not in ("https", "http", "ssh") or not host or parts.query or parts.fragment:
        raise InputError(_EXAMPLES)
    name, password = unquote(parts.username or ""), unquote(parts.password or "")
    if parts.scheme != "ssh":
        return f"{parts.scheme}://{host}{parts.path}", Credentials(name, password)
    if password or not _SSH_USER.fullmatch(name or "git"):
        raise InputError(f"SSH takes a user's name and no password. {_EXAMPLES}")
    return f"ssh://{name or 'git'}@{host}{parts.path}", Credentials()


def is_local(address: str) -> bool:
    return Path(address).is_absolute()


def as_url(address: str) -> str:
    """`git@host:path` becomes `ssh://git@host/path`, which names the same host."""
    scp = _SCP_STYLE.fullmatch(address)
    return f"ssh://{scp[1]}/{scp[2]}" if scp else address


def remote_path(address: str) -> str:
    """In `git@host:path` the path is relative, and must stay so."""
    scp = _SCP_STYLE.fullmatch(address)
    return scp[2] if scp else urlsplit(address).path


def uses_ssh(address: str) -> bool:
    return as_url(address).startswith("ssh://")


def branch_ref(name: str) -> Ref:
    ref = Ref(b"refs/heads/" + name.encode())
    if not check_ref_format(ref) or name.startswith("-"):
        raise InputError(f"“{name[:60]}” cannot be the name of a git branch.")
    return ref
