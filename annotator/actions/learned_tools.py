"""Starts a learned tool's training, offers its answers as a batch, and settles its doubts."""

import uuid
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from annotator.actions.locking import locked
from annotator.jobs import kinds
from annotator.jobs.table import cancel_job, submit_job
from annotator.models import Corpus, CorpusState, Project, User
from annotator.models.learned_tools import Tool, ToolCase, ToolModel
from annotator.models.patterns import Batch
from annotator.nlp.errors import InputError
from annotator.nlp.retagging.parallel import check_direction
from annotator.nlp.zerosubjects.impersonal import read_entries
from annotator.nlp.zerosubjects.modes import MODES
from annotator.queries.tools.sentences import teaching_corpora
from annotator.queries.tools.trained import require_trained, tool_models

TOOLS_FOLDER = "tools"
MAX_LEXICON_BYTES = 200 * 2**20


def train_converter(
    project: Project,
    author: User,
    corpora: Sequence[int],
    source: str,
    target: str,
    target_corpus: int | None = None,
    lexicon: File | None = None,
) -> ToolModel:
    """With `target_corpus`, the target tags come from that copy of the text."""
    if target_corpus is None:
        check_direction(source, target)
    elif target_corpus in corpora:
        raise InputError(
            "The second copy of the text is also among the corpora to learn from. Leave it out "
            "there, so that they hold only the source tags."
        )
    _check_corpora(project, [*corpora, *filter(None, [target_corpus])])
    fields: dict[str, Any] = {"source": source, "target": target, "target_corpus_id": target_corpus}
    if lexicon:
        name = PurePath(lexicon.name or "list").name[:200]
        if lexicon.size > MAX_LEXICON_BYTES:
            limit = MAX_LEXICON_BYTES // 2**20
            raise InputError(f"{name} is over {limit} MB. List only the words of your corpora.")
        stored = default_storage.save(f"{TOOLS_FOLDER}/{project.pk}/{uuid.uuid4().hex}", lexicon)
        fields |= {"lexicon": stored, "lexicon_name": name}
    return _start(project, author, Tool.RETAG, corpora, **fields)


def train_detector(
    project: Project, author: User, corpora: Sequence[int], verbs: str = ""
) -> ToolModel:
    """It takes over the last detector's list of impersonal verbs."""
    _check_corpora(project, corpora)
    last = tool_models(project, Tool.ZERO_SUBJECTS).exclude(file="").first()
    impersonal = last.impersonal if last else None
    return _start(project, author, Tool.ZERO_SUBJECTS, corpora, verbs=verbs, impersonal=impersonal)


def _check_corpora(project: Project, ids: Sequence[int]) -> None:
    allowed = set(teaching_corpora(project).values_list("pk", flat=True))
    if refused := [pk for pk in ids if pk not in allowed]:
        raise InputError(
            f"Corpus {refused[0]} is not among this project's training data or text to correct. "
            "Choose one of those: dev and test data never teach."
        )


@transaction.atomic
def _start(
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
    if model.tool != Tool.ZERO_SUBJECTS:
        raise InputError("Only a detector of zero subjects has a list of impersonal verbs.")
    require_trained(model)
    update_tool_model(model, impersonal=read_entries(impersonal.splitlines(), "list"))


@transaction.atomic
def remove_tool_model(model: ToolModel) -> None:
    """Its batches stay, and so do people's answers to its doubts."""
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
    """A job fills the batch. `mode` and `pronouns` are a detector's."""
    require_trained(model)
    found = model.project.corpora.filter(pk=corpus, state=CorpusState.READY).first()
    if found is None:
        raise InputError(f"This project has no corpus {corpus}. Choose one of its corpora.")
    title = f"{model} on {found.name[:90]}"
    if model.tool == Tool.ZERO_SUBJECTS:
        _check_room_for_marks(found)
        title += f" ({MODES[mode].lower()}{', with pronouns' if pronouns else ''})"
    batch = model.project.batches.create(author=author, title=title, tool_model=model)
    payload = {"batch": batch.pk, "onto": found.pk, "mode": mode, "pronouns": pronouns}
    batch.job = submit_job(model.project, kinds.APPLY_TOOL, author, payload, f"Preview {title}")
    batch.save(update_fields=["job"])
    return batch


def _check_room_for_marks(corpus: Corpus) -> None:
    if corpus.conllx:
        raise InputError(
            f"{corpus.name}: the marks go into MISC, which CoNLL-X lacks. Convert the file with "
            "`treemend convert --to conllu`, and upload that."
        )


def store_cases(model: ToolModel, cases: Sequence[ToolCase], batch: Batch | None = None) -> None:
    """In place of those from an attempt whose worker died."""
    model.cases.filter(batch=batch, confirmed=False).delete()
    ToolCase.objects.bulk_create(cases)


def set_confirmed(case: ToolCase, confirmed: bool) -> None:
    ToolCase.objects.filter(pk=case.pk).update(confirmed=confirmed)
