"""Stores and deletes a project's audio files."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotator.accounts.models import Project
from annotator.corpora.models import AUDIO_TYPES, Recording
from annotator.nlp.errors import InputError


def add_recordings(project: Project, files: Sequence[UploadedFile]) -> None:
    """A file replaces any recording of the same name. If one is refused, none is stored."""
    if not files:
        raise InputError("Choose one or more audio files.")
    names = [unicodedata.normalize("NFC", file.name or "") for file in files]
    for name, file in zip(names, files, strict=True):
        if PurePosixPath(name).suffix.lower() not in AUDIO_TYPES:
            raise InputError(f"{name} is not an audio file. Use {', '.join(AUDIO_TYPES)}.")
        if not file.size:
            raise InputError(f"{name} is empty.")
    for name, file in zip(names, files, strict=True):
        stored = default_storage.save(f"recordings/{uuid4().hex}", file)
        with transaction.atomic():
            for earlier in project.recordings.filter(name=name):
                delete_recording(earlier)
            project.recordings.create(name=name, file=stored, size=file.size or 0)


@transaction.atomic
def delete_recording(recording: Recording) -> None:
    recording.delete()
    transaction.on_commit(partial(default_storage.delete, str(recording.file)))
