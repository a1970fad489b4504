"""What people ask of models: serve this one, bring one in, parse this text."""

from datetime import timedelta

from django.core.files import File
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotator.accounts.models import Project, User
from annotator.corpora.actions.triggers import serving_changed
from annotator.corpora.actions.uploads import store_upload
from annotator.corpora.queries.datasets import rows_to_learn
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.models import ACTIVE, Job
from annotator.jobs.table import request_job, submit_job
from annotator.learning.actions.history import keep_permanently
from annotator.learning.models import ParserModel, Snapshot
from annotator.learning.queries.lineage import require_file, require_shareable
from annotator.nlp.errors import InputError

MAX_PARSE_CHARACTERS = 200_000
MAX_WAITING_CHARACTERS = 400_000  # of one person's texts
MAX_WAITING_TEXTS = 50
PROMPT_CHARACTERS = 20_000  # a person's share of each minute, which runs before all other jobs
_LEAST_COUNTED = 200  # characters of a text, since each costs a job


class TooMuchWaiting(InputError):
    """The person has used their share, and can try again soon."""


def serve_model(model: ParserModel, *, pin: bool) -> None:
    """Roll back or forward. Without a pin, the model serves until the training data changes."""
    data = Snapshot.digest_of(row.revision for row in rows_to_learn(model.project))
    with transaction.atomic():
        project = locked(Project, model.project_id)
        model.refresh_from_db()
        require_file(model)
        if project.serving_id != model.pk:
            model.chosen, model.chosen_on = timezone.now(), data
        elif project.pinned and not pin:
            model.chosen, model.chosen_on = None, ""
            request_job(project, kinds.UPDATE)
        model.save(update_fields=["chosen", "chosen_on"])
        if pin:
            keep_permanently(model)
        project.serving = project.best = model
        project.pinned = pin
        if model.starting_point:  # so that full trainings go on from it
            project.encoder = model.encoder
        project.save(update_fields=["serving", "best", "pinned", "encoder"])
        serving_changed(project)


def stop_serving(model: ParserModel, reason: str) -> None:
    """The project then has no model, unless another has begun to serve meanwhile."""
    Project.objects.filter(serving=model).update(serving=None, best=None)
    ParserModel.objects.filter(pk=model.pk).update(promoted=False, reason=reason)


def request_download(project: Project) -> Job:
    return request_job(project, kinds.ENCODER)


def upload_model(project: Project, requester: User, file: File, source: str) -> Job:
    payload = {"files": [store_upload(file)], "source": source}
    return submit_job(project, kinds.ADOPT, requester, payload, f"Bring in {source}")


def copy_model(project: Project, requester: User, model: ParserModel) -> Job:
    require_shareable(model)
    with model.file.open("rb") as file:
        return upload_model(project, requester, file, f"model {model.number} of {model.project}")


@transaction.atomic
def request_parse(project: Project, requester: User, text: str) -> Job:
    """Past a person's share, their texts wait behind the updates, and then are refused."""
    if project.serving is None:
        raise InputError(
            "This project has no model yet. Upload training data, or approve some sentences."
        )
    if len(text) > MAX_PARSE_CHARACTERS:
        raise InputError(
            f"The text has over {MAX_PARSE_CHARACTERS:,} characters. Upload it as a corpus instead."
        )
    locked(User, requester.pk)
    is_recent = Q(state__in=ACTIVE) | Q(created__gt=timezone.now() - timedelta(minutes=1))
    jobs = Job.objects.filter(is_recent, requester=requester, kind=kinds.PARSE.name)
    recent = [(state, size or 0) for state, size in jobs.values_list("state", "payload__size")]
    waiting = [size for state, size in recent if state in ACTIVE]
    if len(waiting) >= MAX_WAITING_TEXTS or sum(waiting) + len(text) > MAX_WAITING_CHARACTERS:
        raise TooMuchWaiting(
            "Your earlier texts are still being parsed. Send this one when they are done."
        )
    is_prompt = sum(max(size, _LEAST_COUNTED) for _, size in recent) < PROMPT_CHARACTERS
    priority = kinds.AWAITED if is_prompt else kinds.AFTER_UPDATES
    payload = {"text": text, "size": len(text)}
    return submit_job(project, kinds.PARSE, requester, payload, priority=priority)
