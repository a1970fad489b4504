"""Describes and downloads a released Universal Dependencies treebank, through GitHub's API."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from typing import IO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress, no_progress

DEFAULT_BASE_URL = "https://api.github.com/repos/UniversalDependencies"
ROLES = ("train", "dev", "test")
MAX_FILE_BYTES = 200_000_000  # twice what GitHub lets a repository hold
SILENCE_SECONDS = 20

_MAX_NOTE_BYTES = 1_000_000
_NOTE_SECONDS = 30
_FILE_SECONDS = 3600
_CHUNK_BYTES = 1 << 16
_GITHUB_FILES = ("https", "raw.githubusercontent.com")
_NAME = re.compile(r"UD_[A-Z][A-Za-z_]{1,60}-[A-Za-z0-9]{1,30}")
# A large training set comes in parts, such as de_hdt-ud-train-a-1.conllu.
_DATA_FILE = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-(train|dev|test)(?:-[a-z0-9]+)*\.conllu")
_BY_HAND = "get the files from universaldependencies.org and upload them"


@dataclass(frozen=True)
class PublicFile:
    name: str
    role: str  # one of ROLES
    size: int  # in bytes
    url: str


@dataclass(frozen=True)
class PublicTreebank:
    name: str
    language: str  # its ISO 639 code
    licence: str  # such as "CC BY-SA 4.0"; empty if the README names none
    licence_text: str
    contributors: tuple[str, ...]
    files: tuple[PublicFile, ...]  # train, dev, test; a role may have several files, or none


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name[:80]!r} is not the name of a UD treebank, such as UD_Italian-ISDT; "
            "universaldependencies.org lists them"
        )


def describe(name: str, base_url: str = DEFAULT_BASE_URL) -> PublicTreebank:
    """What a person should know before downloading. Takes three small requests."""
    check_name(name)
    entries = _listing(name, base_url)
    matches = [match for entry in sorted(entries) if (match := _DATA_FILE.fullmatch(entry))]
    if not matches:
        raise InputError(f"{name} has released no data files yet; choose another treebank")
    metadata = _metadata(_first_note(entries, "README.md", "README.txt"))
    if metadata.get("Includes text", "").lower() == "no":
        raise InputError(
            f"{name} comes without its words, for reasons of copyright; "
            "add them as its README explains and upload the files, or choose another treebank"
        )
    files = [PublicFile(match[0], match[2], *entries[match[0]]) for match in matches]
    contributors = (person.strip() for person in metadata.get("Contributors", "").split(";"))
    return PublicTreebank(
        name=name,
        language=matches[0][1],
        licence=metadata.get("License", ""),
        licence_text=_first_note(entries, "LICENSE.txt", "LICENSE"),
        contributors=tuple(filter(None, contributors)),
        files=tuple(sorted(files, key=lambda file: ROLES.index(file.role))),
    )


def download(file: PublicFile, target: IO[bytes], progress: Progress = no_progress) -> None:
    """Write the whole file to `target`, or raise InputError."""
    if file.size > MAX_FILE_BYTES:
        raise InputError(f"{file.name} is over {MAX_FILE_BYTES // 10**6} MB; {_BY_HAND} in parts")
    received = 0
    for chunk in _chunks(file.url, file.name, MAX_FILE_BYTES, _FILE_SECONDS):
        target.write(chunk)
        received += len(chunk)
        progress(min(1.0, received / max(file.size, 1)))
    if received != file.size:
        raise InputError(
            f"{file.name}: {received:,} bytes arrived instead of {file.size:,}; try again"
        )


def _listing(name: str, base_url: str) -> dict[str, tuple[int, str]]:
    """The size and address of each file in the repository's release branch, by name."""
    base = urlsplit(base_url)
    if base.scheme not in ("http", "https"):
        raise InputError(f"the treebanks' address {base_url!r} must start with https:// or http://")
    answer = _note(f"{base_url.rstrip('/')}/{name}/contents?ref=master", name)
    try:
        return {
            str(entry["name"]): (int(entry["size"]), entry["download_url"])
            for entry in json.loads(answer)
            # A listing must not be able to send this server's requests anywhere else.
            if entry["type"] == "file"
            and urlsplit(entry["download_url"] or "")[:2] in (base[:2], _GITHUB_FILES)
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"{base.netloc} did not answer with a list of files; check the address, "
            "and whether the network asks you to sign in"
        ) from error


def _first_note(entries: dict[str, tuple[int, str]], *names: str) -> str:
    name = next((name for name in names if name in entries), None)
    return _note(entries[name][1], name) if name else ""


def _note(url: str, name: str) -> str:
    content = b"".join(_chunks(url, name, _MAX_NOTE_BYTES, _NOTE_SECONDS))
    return content.decode("utf-8-sig", errors="replace")


def _metadata(readme: str) -> dict[str, str]:
    """The `Key: value` lines of the block that every UD README ends with."""
    block = readme.rpartition("Machine-readable metadata")[2]
    pairs = (line.partition(":") for line in block.splitlines())
    return {key.strip(): value.strip() for key, _, value in pairs}


def _chunks(url: str, name: str, max_bytes: int, max_seconds: float) -> Iterator[bytes]:
    request = Request(url, headers={"User-Agent": "Treemend"})
    deadline = time.monotonic() + max_seconds
    size = 0
    with _explained(url, name), urlopen(request, timeout=SILENCE_SECONDS) as response:
        while chunk := response.read1(_CHUNK_BYTES):
            size += len(chunk)
            if size > max_bytes:
                raise InputError(f"{name} is over {max_bytes // 10**6} MB; {_BY_HAND}")
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            yield chunk
        if response.length:  # what is left of the Content-Length
            raise ConnectionError("the connection broke off")


@contextmanager
def _explained(url: str, name: str) -> Iterator[None]:
    host = urlsplit(url).netloc
    try:
        yield
    except HTTPError as error:
        error.close()
        if error.code == 404:
            cause = "there is no such release; check the name at universaldependencies.org"
        elif error.code == 429 or error.headers.get("X-RateLimit-Remaining") == "0":
            cause = f"{host} has had too many requests from here; try in an hour, or {_BY_HAND}"
        else:
            cause = f"{host} answered with error {error.code}; try again later, or {_BY_HAND}"
        raise InputError(f"{name}: {cause}") from error
    except (OSError, HTTPException) as error:
        raise InputError(
            f"{name}: could not fetch it from {host} ({getattr(error, 'reason', error)}); "
            f"check the network connection and try again, or {_BY_HAND}"
        ) from error
