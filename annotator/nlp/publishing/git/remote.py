"""Fetches from a repository and pushes to it, over HTTPS or SSH or on this machine.

Neither the server's own git settings nor its SSH keys are used, and a push is never forced.
"""

import os
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import urllib3
from dulwich.client import (
    GitClient,
    HTTPUnauthorized,
    LocalGitClient,
    SSHGitClient,
    Urllib3HttpGitClient,
)
from dulwich.errors import GitProtocolError, NotGitRepository
from dulwich.objects import ObjectID
from dulwich.refs import Ref
from dulwich.repo import Repo

from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.addresses import (
    Credentials,
    as_url,
    branch_ref,
    is_local,
    remote_path,
    uses_ssh,
)
from annotator.nlp.publishing.git.clone import Clone

_TIMEOUT_SECONDS = 120
_SSH_OPTIONS = (
    "BatchMode=yes",
    "IdentitiesOnly=yes",
    "IdentityAgent=none",
    "PreferredAuthentications=publickey",
    "StrictHostKeyChecking=accept-new",
    "ConnectTimeout=30",
    "ServerAliveInterval=30",
)
_HEADS = b"refs/heads/"


class BranchMoved(Exception):
    """Someone pushed between our fetch and our push."""


class PushRefused(InputError):
    """The server has said that it did not take the commits."""


@dataclass(frozen=True)
class Heads:
    branch: str  # the repository's default branch, if none was asked for
    main: ObjectID
    side: ObjectID | None


class _CheckedConnections(urllib3.PoolManager):
    """urllib3 calls `urlopen` again for each redirect, so every hop is checked."""

    def __init__(self, check_host: Callable[[str], None]) -> None:
        super().__init__(headers={"User-Agent": "git/treemend"})
        self._check_host = check_host

    def urlopen(self, method: str, url: str, redirect: bool = True, **options: Any) -> Any:  # type: ignore[override]
        self._check_host(url)
        return super().urlopen(method, url, redirect, **options)


@dataclass(frozen=True)
class Remote:
    address: str
    credentials: Credentials
    check_host: Callable[[str], None]  # raises InputError for a URL that may not be used
    known_hosts: Path

    def fetch(self, clone: Clone, branch: str, side_branch: str) -> Heads:
        def wanted(refs: Mapping[Ref, ObjectID], depth: int | None = None) -> list[ObjectID]:
            names = [branch_ref(name) for name in (branch, side_branch) if name]
            heads = {refs.get(name) for name in (*names, *([] if branch else [Ref(b"HEAD")]))}
            return [head for head in heads if head and head not in clone.repo.object_store]

        with self._client() as (client, path):
            result = client.fetch(path, clone.repo, wanted)
        default = result.symrefs.get(Ref(b"HEAD"), b"").removeprefix(_HEADS)
        name = branch or default.decode(errors="replace")
        main = result.refs.get(branch_ref(name)) if name else None
        if main is None:
            refs = (ref.removeprefix(_HEADS) for ref in result.refs if ref.startswith(_HEADS))
            known = b", ".join(sorted(refs)[:10]).decode(errors="replace") or "none"
            raise InputError(f"The repository has no branch “{name}”. Its branches: {known}.")
        clone.repo.refs[Ref(_HEADS + b"fetched")] = main  # so the next fetch asks only for news
        return Heads(name, main, result.refs.get(branch_ref(side_branch)) if side_branch else None)

    def push(self, clone: Clone, branch: str, old: ObjectID | None, new: ObjectID) -> None:
        """`new` descends from `old`. If the branch is no longer at `old`, nothing is sent."""
        ref = branch_ref(branch)
        said: list[bytes] = []

        def updated(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            if refs.get(ref) != old:
                raise BranchMoved
            return {ref: new}

        with self._client() as (client, path):
            if is_local(self.address):
                _require_not_checked_out(path, ref)
            packer: Any = clone.repo.generate_pack_data
            result = client.send_pack(path.encode(), updated, packer, progress=said.append)
        if refusal := (result.ref_status or {}).get(ref):
            details = "" if is_local(self.address) else b"".join(said).decode(errors="replace")
            raise PushRefused(
                f"The repository refused the push to “{branch}”: {self._quoted(refusal, details)}. "
                "If the branch is protected, name a side branch in the git settings."
            )

    @contextmanager
    def _client(self) -> Iterator[tuple[GitClient, str]]:
        """Turns the ways in which a connection fails into messages that say what to do."""
        try:
            if is_local(self.address):
                yield LocalGitClient(), self.address
                return
            self.check_host(as_url(self.address))
            with self._ssh() if uses_ssh(self.address) else self._http() as client:
                yield client, remote_path(self.address)
        except HTTPUnauthorized:
            raise InputError(
                "The repository did not accept the user name and token. Enter them again in the "
                "git settings."
            ) from None
        except NotGitRepository:
            raise InputError(
                "There is no git repository at this address, or it is private. Check the address "
                "and the credentials in the git settings."
            ) from None
        except (GitProtocolError, NotImplementedError, ConnectionError, PermissionError) as error:
            raise InputError(self._explained(str(error))) from None

    def _explained(self, error: str) -> str:
        if "Permission denied (" in error:
            return (
                "The repository did not accept Treemend's SSH key. Add the key on the Git page to "
                "the repository's deploy keys, with write access."
            )
        if "Host key verification failed" in error:
            return (
                "The server's SSH key is not the one that it had before. If that is expected, an "
                "administrator removes its line from repositories/known_hosts in the data folder."
            )
        if "http resp 403" in error:
            return (
                "The repository does not allow this with these credentials. Enter a token that may "
                "read and write it in the git settings."
            )
        return (
            f"The repository could not be reached: {self._quoted(error)}. Check its address, or "
            "try again later."
        )

    def _quoted(self, *messages: str) -> str:
        text = " ".join(" ".join(messages).replace("\0", "").split())
        for secret in filter(None, [self.credentials.password or self.credentials.username]):
            text = text.replace(secret, "…")
        return text[:500].rstrip(".")

    @contextmanager
    def _http(self) -> Iterator[GitClient]:
        parts, given = urlsplit(self.address), self.credentials
        with _CheckedConnections(self.check_host) as connections:
            yield Urllib3HttpGitClient(
                f"{parts.scheme}://{parts.netloc}",
                pool_manager=connections,
                username=given.username or ("git" if given.password else None),
                password=given.password,
                timeout=_TIMEOUT_SECONDS,
            )

    @contextmanager
    def _ssh(self) -> Iterator[GitClient]:
        if shutil.which("ssh") is None:
            raise InputError("This server has no ssh program. Install OpenSSH, or use HTTPS.")
        parts = urlsplit(as_url(self.address))
        options = (*_SSH_OPTIONS, f'UserKnownHostsFile="{self.known_hosts}"')
        command = shlex.join(["ssh", "-F", os.devnull, *(f"-o{option}" for option in options)])
        with tempfile.TemporaryDirectory() as folder:
            key = Path(folder, "key")
            key.touch(0o600)
            key.write_text(self.credentials.ssh_key)
            host = parts.hostname or ""
            yield SSHGitClient(
                host, parts.port, parts.username, key_filename=str(key), ssh_command=command
            )


def _require_not_checked_out(path: str, ref: Ref) -> None:
    """Git refuses this too: the files in that folder would look like a change that undoes ours."""
    with Repo(path) as repo:
        if not repo.bare and repo.refs.get_symrefs().get(Ref(b"HEAD")) == ref:
            raise PushRefused(
                "This branch is checked out in that folder, so nothing may be pushed to it. Name a "
                "side branch in the git settings, or link a bare repository."
            )
