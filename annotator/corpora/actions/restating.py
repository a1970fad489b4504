"""Works out sentences' state again after a change of settings. Their history does not change."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotator.accounts.models import Project
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.history import apply_state
from annotator.corpora.actions.splits import SplitPlan, place_in_split, plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus, Revision, Sentence
from annotator.corpora.queries.state import settings_of
from annotator.corpora.state import state_after
from annotator.db.bulk import update_rows
from annotator.jobs import kinds
from annotator.jobs.table import request_job
from annotator.nlp.progress import Progress, no_progress

_AT_ONCE = 20_000  # sentences; more are left to the job, so that the request stays short
_SENTENCES_A_TRANSACTION = 250
_COLUMNS = ("status", "approved_id", "approved_as", "split", "split_settled")
_INPUTS = ("version", "fixed_splits", "annotators", "corpus__role", "project__require_review")
_stored = attrgetter(*_COLUMNS)
_inputs_of = attrgetter(*(name.replace("__", ".") for name in _INPUTS))

Transaction = Callable[[], AbstractContextManager[None]]


def request_restating(project: Project, corpus: Corpus | None = None) -> None:
    """Call this in the transaction that changes a corpus's role, or else the review setting.

    Call `restate_if_few` after it. The job then finds nothing to do, unless there were too many
    sentences or the request died halfway.
    """
    corpus_id = corpus.pk if corpus else None
    request_job(project, kinds.RESTATE, {"corpus": corpus_id}, key=str(corpus_id or ""))


def restate_if_few(project: Project, corpus: Corpus | None = None) -> None:
    if not is_left_to_the_job(project, corpus):
        restate(project, corpus.pk if corpus else None)


def is_left_to_the_job(project: Project, corpus: Corpus | None) -> bool:
    return _affected(project, corpus.pk if corpus else None).count() > _AT_ONCE


def restate(
    project: Project,
    corpus_id: int | None,
    fenced: Transaction = transaction.atomic,
    progress: Progress = no_progress,
) -> None:
    """In short transactions, so that other writers are not blocked."""
    if corpus_id:
        plan_doubles(project)  # gold data is not annotated twice
    ids = list(_affected(project, corpus_id).order_by("pk").values_list("pk", flat=True))
    changed = 0
    for start in range(0, len(ids), _SENTENCES_A_TRANSACTION):
        changed += _restate_some(ids[start : start + _SENTENCES_A_TRANSACTION], fenced)
        progress(start / len(ids))
    if corpus_id:
        plan_splits(project)
        plan_doubles(project)
    if changed:
        data_changed(project)


def _affected(project: Project, corpus_id: int | None) -> QuerySet[Sentence]:
    if corpus_id:
        return Sentence.objects.filter(corpus=corpus_id, merged_into=None)
    under_review = Revision.objects.filter(sentence=OuterRef("pk"), review_required=True)
    return project.sentences.filter(Exists(under_review), awaits_review=True)


def _restate_some(ids: list[int], fenced: Transaction) -> int:
    """Reads and computes before the transaction begins. Returns how many rows it changed."""
    rows = Sentence.objects.filter(pk__in=ids)
    sentences = list(rows.select_related("document").defer("text", "comments"))
    corpora = Corpus.objects.select_related("project").in_bulk({s.corpus_id for s in sentences})
    plans = {pk: SplitPlan.of(corpus) for pk, corpus in corpora.items()}
    histories = defaultdict(list)
    for revision in Revision.objects.filter(sentence__in=ids).order_by("version"):
        histories[revision.sentence_id].append(revision)

    changes = []
    for sentence in sentences:
        sentence.corpus = corpora[sentence.corpus_id]
        sentence.project = sentence.corpus.project
        inputs, before, status = _inputs_of(sentence), _stored(sentence), sentence.status
        apply_state(sentence, state_after(histories[sentence.pk], settings_of(sentence)))
        place_in_split(sentence, plan=plans[sentence.corpus_id])
        if _stored(sentence) != before:
            # A new version keeps a parse that is under way from storing its proposal.
            sentence.version += sentence.status != status
            changes.append((sentence, inputs))
    if not changes:
        return 0

    with fenced():
        locked = rows.select_for_update(of=["self"], no_key=True).order_by("pk")
        now = {pk: tuple(inputs) for pk, *inputs in locked.values_list("pk", *_INPUTS)}
        # Whoever changed a row's inputs meanwhile also stores its new state.
        due = [sentence for sentence, inputs in changes if now.get(sentence.pk) == inputs]
        values = [(each.pk, *_stored(each), each.version) for each in due]
        update_rows(Sentence, [*_COLUMNS, "version"], values)
        rows.filter(edited=False).exclude(approved=None).update(prediction=None, doubt=None)
    return len(due)
