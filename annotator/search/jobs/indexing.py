"""Builds large projects' search indexes ahead of time, so that no search has to wait for one."""

import shutil
from contextlib import suppress

from django.db.models import Sum

from annotator.accounts.models import Project
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.search.queries.tree_index import (
    LEAST_STORED_WORDS,
    folder_of,
    index_folder,
    indexed_parts,
    part_files,
)


def build_index(run: Run) -> None:
    project = run.project
    sentences = project.sentences.aggregate(words=Sum("word_count", default=0))
    if sentences["words"] < LEAST_STORED_WORDS:
        return
    for approved in (False, True):
        for _ in indexed_parts(project, approved=approved, keep=False):
            run.renew()
            if run.is_outranked:  # the files so far are kept, so it can go on later
                request_job(project, kinds.INDEX)
                return


def tidy_index_files() -> None:
    """Deletes the files of trees that have changed or gone, and asks for those that are missing."""
    projects = {folder_of(project): project for project in Project.objects.filter(deleted=None)}
    for folder in index_folder().glob("*"):
        if folder not in projects:
            shutil.rmtree(folder, ignore_errors=True)
            continue
        wanted, present = part_files(projects[folder]), set(folder.iterdir())
        for file in present - wanted:
            with suppress(OSError):  # on Windows, while a process has it open
                file.unlink()
        if wanted - present:
            request_job(projects[folder], kinds.INDEX)
