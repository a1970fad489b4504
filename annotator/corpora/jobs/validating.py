"""Counts the linguistic warnings on saved trees, so that a corpus's list can filter by them."""

from annotator.corpora.actions.validation import store_warning_counts
from annotator.corpora.models import Sentence
from annotator.corpora.queries.checking import LinguisticChecker
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job

_TURN = 500  # sentences, and then back in line behind more urgent jobs


def validate_trees(run: Run) -> None:
    unchecked = Sentence.objects.visible().filter(project=run.job.project_id, warnings=None)
    sentences = list(unchecked.select_related("revision", "corpus__project")[:_TURN])
    checker = LinguisticChecker(run.project)
    counts = []
    for sentence in sentences:
        counts.append((sentence, len(checker.warnings(sentence.corpus, sentence.saved_tree))))
        run.progress(len(counts) / len(sentences))
    with run.fenced():
        store_warning_counts(counts)
        if unchecked.exists():
            request_job(run.project, kinds.VALIDATE)
