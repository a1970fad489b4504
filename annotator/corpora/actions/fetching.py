"""Adds a public treebank to a project, as if a person had uploaded its files."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.core.files import File

from annotator.accounts.models import Project, User
from annotator.corpora.actions.uploads import UploadOptions, upload_corpus
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.treebank.public import PublicTreebank, download

FilesByRole = dict[str, list[File]]


@contextmanager
def downloaded(treebank: PublicTreebank, progress: Progress) -> Iterator[FilesByRole]:
    """All of its files, before any is imported, so that a failure leaves no part of it behind."""
    by_role: FilesByRole = {}
    with ExitStack() as cleanup:
        for index, file in enumerate(treebank.files):
            copy = cleanup.enter_context(tempfile.TemporaryFile())
            count = len(treebank.files)
            download(file, copy, part_of(progress, index / count, (index + 1) / count))
            by_role.setdefault(file.role, []).append(File(copy, file.name))
        yield by_role


def add_treebank(
    project: Project, requester: User | None, treebank: PublicTreebank, files: FilesByRole
) -> None:
    """Test and dev go first, so that no model learns a text that they hold."""
    for role in reversed(files):
        options = UploadOptions(role, f"{treebank.name} {role}", credit=credit_for(treebank))
        upload_corpus(project, requester, files[role], options)


def credit_for(treebank: PublicTreebank) -> str:
    people = "; ".join(treebank.contributors) or "its contributors"
    return f"{treebank.name}, by {people}. Licence: {treebank.licence or 'see its LICENSE file'}."
