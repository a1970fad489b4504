"""Brings sentences into line with a corpus's new role, or with the project's review setting."""

from annotator.corpora.actions.restating import restate
from annotator.jobs.table import Run


def restate_sentences(run: Run) -> None:
    restate(run.project, run.job.payload["corpus"], run.fenced, run.progress)
