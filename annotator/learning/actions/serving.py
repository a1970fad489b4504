"""What people ask of models: serve this one, bring one in, parse this text."""

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import Project, User
from annotator.corpora.actions.triggers import serving_changed
from annotator.corpora.actions.uploads import store_upload
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import request_job, submit_job
from annotator.learning.models import ParserModel
from annotator.nlp.errors import InputError

MAX_PARSE_CHARACTERS = 200_000


@transaction.atomic
def serve_model(model: ParserModel, *, pin: bool) -> None:
    """Roll back or forward. Unless it is pinned, the next update may replace it."""
    project = locked(Project, model.project_id)
    model.refresh_from_db()
    require_file(model)
    was_pinned = project.pinned
    project.serving = project.best = model
    project.pinned = pin
    project.save(update_fields=["serving", "best", "pinned"])
    if was_pinned and not pin:
        request_job(project, kinds.UPDATE)
    serving_changed(project)


def require_file(model: ParserModel) -> None:
    if not model.file:
        raise InputError(f"The file of model {model.number} has been pruned. Choose a newer one.")


def upload_model(project: Project, requester: User, file: File, source: str) -> Job:
    payload = {"files": [store_upload(file)], "source": source}
    return submit_job(project, kinds.ADOPT, requester, payload, f"Bring in {source}")


def copy_model(project: Project, requester: User, model: ParserModel) -> Job:
    require_file(model)
    with model.file.open("rb") as file:
        return upload_model(project, requester, file, f"model {model.number} of {model.project}")


def request_parse(project: Project, requester: User, text: str) -> Job:
    if project.serving is None:
        raise InputError(
            "This project has no model yet. Upload training data, or approve some sentences."
        )
    if len(text) > MAX_PARSE_CHARACTERS:
        raise InputError(
            f"The text has over {MAX_PARSE_CHARACTERS:,} characters. Upload it as a corpus instead."
        )
    return submit_job(project, kinds.PARSE, requester, {"text": text})
