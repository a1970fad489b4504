"""Starts the training of a tagset converter."""

import uuid
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage

from annotator.accounts.models import Project, User
from annotator.classifiers.actions import TOOLS_FOLDER, check_corpora, start_training
from annotator.classifiers.models import Tool, ToolModel
from annotator.nlp.errors import InputError
from annotator.nlp.tagsets.parallel import check_direction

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
    check_corpora(project, [*corpora, *filter(None, [target_corpus])])
    fields: dict[str, Any] = {"source": source, "target": target, "target_corpus_id": target_corpus}
    if lexicon:
        name = PurePath(lexicon.name or "list").name[:200]
        if lexicon.size > MAX_LEXICON_BYTES:
            limit = MAX_LEXICON_BYTES // 2**20
            raise InputError(f"{name} is over {limit} MB. List only the words of your corpora.")
        stored = default_storage.save(f"{TOOLS_FOLDER}/{project.pk}/{uuid.uuid4().hex}", lexicon)
        fields |= {"lexicon": stored, "lexicon_name": name}
    return start_training(project, author, Tool.RETAG, corpora, **fields)
