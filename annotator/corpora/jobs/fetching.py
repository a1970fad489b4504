"""The job that fetches a public treebank."""

from annotator.corpora.actions.fetching import add_treebank, downloaded
from annotator.corpora.queries.public_treebanks import public_treebank
from annotator.jobs.table import Run


def fetch_treebank(run: Run) -> None:
    treebank = public_treebank(run.job.payload["treebank"])
    with downloaded(treebank, run.progress) as files, run.fenced():
        add_treebank(run.project, run.job.requester, treebank, files)
        run.finish()  # with the uploads, or another attempt would add them twice
