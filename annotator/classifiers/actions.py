"""Starts a learned tool's training, offers its answers as a batch, and settles its doubts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from annotator.accounts.models import Project, User
from annotator.batches.models import Batch
from annotator.classifiers.models import Tool, ToolCase, ToolModel
from annotator.classifiers.queries.sentences import teaching_corpora
from annotator.classifiers.queries.trained import require_trained
from annotator.classifiers.tools import tool_of
from annotator.corpora.models import CorpusState
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.table import cancel_job, submit_job
from annotator.nlp.errors import InputError

TOOLS_FOLDER = "tools"


def check_corpora(project: Project, ids: Sequence[int]) -> None:
    allowed = set(teaching_corpora(project).values_list("pk", flat=True))
    if refused := [pk for pk in ids if pk not in allowed]:
        raise InputError(
            f"Corpus {refused[0]} is not among this project's training data or text to correct. "
            "Choose one of those: dev and test data never teach."
        )


@transaction.atomic
def start_training(
    project: Project, author: User, tool: Tool, corpora: Sequence[int], **fields: Any
) -> ToolModel:
    locked(Project, project.pk)  # for the number
    last = project.tool_models.filter(tool=tool).aggregate(last=Max("number", default=0))["last"]
    model = project.tool_models.create(
        tool=tool, number=last + 1, author=author, corpora=sorted(set(corpora)), **fields
    )
    title = f"Train {str(model).lower()}"
    model.job = submit_job(project, kinds.TRAIN_TOOL, author, {"model": model.pk}, title)
    model.save(update_fields=["job"])
    return model


def update_tool_model(model: ToolModel, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(model, name, value)
    model.save(update_fields=list(fields))


def set_impersonal(model: ToolModel, impersonal: str) -> None:
    read = tool_of(model).read_impersonal
    if read is None:
        raise InputError("Only a detector of zero subjects has a list of impersonal verbs.")
    require_trained(model)
    update_tool_model(model, impersonal=read(impersonal))


@transaction.atomic
def remove_tool_model(model: ToolModel) -> None:
    """Deletes a model's files and report.

    Its batches stay, and so do people's answers to its doubts.
    """
    if model.job:
        cancel_job(model.job)
    model.refresh_from_db()  # the job may have stored its file meanwhile
    for name in filter(None, (model.file.name, model.lexicon.name)):
        transaction.on_commit(partial(default_storage.delete, name))
    model.cases.filter(confirmed=False).delete()
    update_tool_model(model, removed=True, file="", lexicon="", packed_rules=b"", packed_report=b"")


@transaction.atomic
def propose_answers(
    model: ToolModel, author: User, corpus: int, mode: str = "balanced", pronouns: bool = False
) -> Batch:
    """Starts a job that puts the model's answers in a batch.

    `mode` and `pronouns` are for detectors.
    """
    require_trained(model)
    found = model.project.corpora.filter(pk=corpus, state=CorpusState.READY).first()
    if found is None:
        raise InputError(f"This project has no corpus {corpus}. Choose one of its corpora.")
    title = f"{model} on {found.name[:90]}{tool_of(model).describe_batch(found, mode, pronouns)}"
    batch = model.project.batches.create(author=author, title=title, tool_model=model)
    payload = {"batch": batch.pk, "onto": found.pk, "mode": mode, "pronouns": pronouns}
    batch.job = submit_job(model.project, kinds.APPLY_TOOL, author, payload, f"Preview {title}")
    batch.save(update_fields=["job"])
    return batch


def store_cases(model: ToolModel, cases: Sequence[ToolCase], batch: Batch | None = None) -> None:
    """Stores the doubtful cases, replacing any left by an attempt whose worker died."""
    model.cases.filter(batch=batch, confirmed=False).delete()
    ToolCase.objects.bulk_create(cases)


def set_confirmed(case: ToolCase, confirmed: bool) -> None:
    ToolCase.objects.filter(pk=case.pk).update(confirmed=confirmed)
