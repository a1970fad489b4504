"""Starts the search for mistakes in approved trees, and settles what it finds."""

from collections.abc import Sequence

from annotator.accounts.models import Project, User
from annotator.batches.actions.batches import apply_batch, propose_batch
from annotator.batches.models import Batch, ChangeState
from annotator.batches.queries.batches import Proposed
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import submit_job
from annotator.learning.queries.status import active_jobs
from annotator.nlp.errors import InputError
from annotator.search.models import Suspect
from annotator.search.queries.suspects import opened


def request_suspects(project: Project, user: User) -> Job:
    under_way = active_jobs(project).filter(kind=kinds.SUSPECTS.name).first()
    return under_way or submit_job(project, kinds.SUSPECTS, user, {})


def store_suspects(project: Project, suspects: Sequence[Suspect]) -> None:
    """Replaces the stored suspects, but keeps the dismissed ones."""
    Suspect.objects.filter(sentence__project=project, dismissed=False).delete()
    Suspect.objects.bulk_create(suspects, ignore_conflicts=True)


def set_dismissed(suspect: Suspect, dismissed: bool) -> None:
    Suspect.objects.filter(pk=suspect.pk).update(dismissed=dismissed)


def take_rival(suspect: Suspect, user: User) -> Batch:
    """Give the word the parser's arc, as a batch of one change that can be reverted."""
    found, sentence = opened(suspect), suspect.sentence
    if found is None or found.mended_tree is None:
        raise InputError("The parser's arc does not fit this tree. Mend it in the editor.")
    change = Proposed(sentence.pk, sentence.version, found.tree, found.mended_tree, [found.word.id])
    batch = propose_batch(sentence.project, user, f"Suspect “{found.word.form}”", [change])
    apply_batch(batch, user)
    if skipped := batch.changes.filter(state=ChangeState.SKIPPED).first():
        batch.delete()
        raise InputError(f"Nothing was changed. {skipped.note}")
    return batch
