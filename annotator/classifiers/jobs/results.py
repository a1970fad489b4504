"""Keeps what a learned tool's job makes: the model, its report, and the cases for a person."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from pathlib import Path
from typing import Any, NamedTuple

from django.core.files.storage import default_storage

from annotator.batches.models import Batch
from annotator.classifiers.actions import TOOLS_FOLDER, store_cases, update_tool_model
from annotator.classifiers.models import CaseKind, ToolCase, ToolModel
from annotator.db.packing import pack
from annotator.jobs.table import LeaseLost, Run
from annotator.learning.jobs.model_files import store_zipped
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.tree import Token

MOST_CASES = 300


class Finding(NamedTuple):
    chance: float  # that the answer is right
    sentence: int
    word: Token
    answer: str


def keep_trained(
    run: Run, model: ToolModel, save: Callable[[Path], None], rules: Table, **fields: Any
) -> None:
    earlier = model.file.name  # of an attempt whose worker died
    name = store_zipped(save, f"{TOOLS_FOLDER}/{model.project_id}")
    try:
        with run.fenced():
            update_tool_model(model, file=name, packed_rules=pack([rules.to_json()]), **fields)
    except LeaseLost:
        default_storage.delete(name)
        raise
    if earlier:
        default_storage.delete(earlier)


def keep_report(run: Run, model: ToolModel, tables: Sequence[Table]) -> None:
    """Stores a report. The first figure of its first table becomes the model's accuracy."""
    packed = pack([table.to_json() for table in tables])
    with run.fenced():
        update_tool_model(model, packed_report=packed, accuracy=tables[0].rows[0].cells[0].value)


def keep_cases(
    run: Run, model: ToolModel, findings: Iterable[Finding], batch: Batch | None = None
) -> None:
    """Stores the doubtful cases of a batch, or without a batch the likely errors in the training
    data.
    """
    cases = [
        ToolCase(
            model=model,
            kind=CaseKind.DOUBT if batch else CaseKind.SUSPECT,
            batch=batch,
            sentence_id=sentence,
            word=int(word.id),
            form=word.form,
            answer=answer,
            chance=round(chance, 4),
        )
        for chance, sentence, word, answer in nsmallest(MOST_CASES, findings)
    ]
    with run.fenced():
        store_cases(model, cases, batch)
