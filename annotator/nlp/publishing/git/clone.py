"""A bare copy of a repository. It is only a cache: the database holds what has been synced."""

import re
import shutil
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from dulwich.object_store import commit_tree_changes, iter_tree_contents
from dulwich.objects import Blob, Commit, ObjectID
from dulwich.repo import Repo

from annotator.nlp.publishing.git.files import is_treebank_file

_MOST_OBJECT_FILES = 1000  # beyond that, fetching afresh is the simplest way to pack them
_READY = "treemend-ready"


class Person(NamedTuple):
    name: str
    email: str

    def __str__(self) -> str:
        name, email = (re.sub(r"[<>\x00-\x1f]", "", part) for part in self)
        return f"{name} <{email}>"


COMMITTER = Person("Treemend", "treemend@treemend.invalid")


@contextmanager
def open_clone(folder: Path) -> Iterator["Clone"]:
    """One process at a time may have it open, so any lock file was left by one that died."""
    objects = list((folder / "objects").glob("*/*"))
    if not (folder / _READY).exists() or len(objects) > _MOST_OBJECT_FILES:
        (folder / _READY).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        Repo.init_bare(str(folder)).close()
        (folder / _READY).touch()
    for lock in folder.rglob("*.lock"):
        lock.unlink()
    with Repo(str(folder)) as repo:
        yield Clone(repo)


class Clone:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._store = repo.object_store

    def tree_of(self, commit: ObjectID) -> ObjectID:
        return self._commit(commit).tree

    def treebank_files(self, commit: ObjectID) -> dict[str, bytes]:
        """Links and submodules are left out."""
        files = {}
        for path, mode, sha in iter_tree_contents(self._store, self.tree_of(commit)):
            name = path.decode(errors="replace")
            if stat.S_ISREG(mode) and name.encode() == path and is_treebank_file(name):
                files[name] = self._store[sha].as_raw_string()
        return files

    def history(self, commit: ObjectID) -> Iterator[ObjectID]:
        """The commit and its ancestors, the nearest first."""
        found, seen = [commit], {commit}
        for each in found:
            yield each
            parents = [parent for parent in self._commit(each).parents if parent not in seen]
            seen.update(parents)
            found.extend(parents)

    def has_commits_by_others(self, branch: ObjectID, beyond: ObjectID) -> bool:
        """Whether `branch` has a commit that `beyond` lacks and that Treemend did not make."""
        shared, ours = set(self.history(beyond)), str(COMMITTER).encode()
        own = (each for each in self.history(branch) if each not in shared)
        return any(self._commit(each).committer != ours for each in own)

    def with_files(self, tree: ObjectID, files: Mapping[str, bytes]) -> ObjectID:
        modes = {path: mode for path, mode, _ in iter_tree_contents(self._store, tree)}
        changes = []
        for path, data in files.items():
            self._store.add_object(blob := Blob.from_string(data))
            mode = modes.get(path.encode(), 0)
            changes.append((path.encode(), mode if stat.S_ISREG(mode) else 0o100644, blob.id))
        return commit_tree_changes(self._store, tree, changes)

    def commit(
        self, tree: ObjectID, parents: Sequence[ObjectID], people: Sequence[Person], subject: str
    ) -> ObjectID:
        """The first of the people is its author, and the others are co-authors."""
        author, *others = people or [COMMITTER]
        credits = "".join(f"Co-authored-by: {person}\n" for person in others)
        commit = Commit()
        commit.tree, commit.parents = tree, list(parents)
        commit.author, commit.committer = str(author).encode(), str(COMMITTER).encode()
        commit.author_time = commit.commit_time = int(time.time())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = (f"{subject}\n\n{credits}" if credits else f"{subject}\n").encode()
        self._store.add_object(commit)
        return commit.id

    def _commit(self, sha: ObjectID) -> Commit:
        return cast(Commit, self._store[sha])
