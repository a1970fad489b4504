"""Writes a backup of one moment, while people go on saving."""

import json
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from annotator.backups.layout import APP, FILES, FORMAT, MANIFEST, backed_up_models, member_for
from annotator.corpora.queries.stored_files import awaited_uploads, kept_files
from annotator.nlp.progress import Progress


def write_backup(target: Path, progress: Progress) -> None:
    """Writes a backup.

    An existing file at `target` is replaced only once the new one is complete.
    """
    with tempfile.TemporaryDirectory(dir=target.absolute().parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "backup.zip")
        draft.touch(0o600)  # it holds password hashes
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive, _one_moment():
            _write_files(archive)
            models = backed_up_models(apps)
            for done, model in enumerate(models):
                progress(done / len(models))
                with archive.open(member_for(model), "w", force_zip64=True) as member:
                    _write_table(model, member)
            ((_, migration),) = MigrationLoader(None).graph.leaf_nodes(APP)
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migration": migration}))
        draft.replace(target)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A read-only transaction, so that all tables show one moment.

    On SQLite, `atomic` would take the write lock.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _write_files(archive: ZipFile) -> None:
    """A worker may delete a file meanwhile, so each gets a second name before any is copied.

    Holding them all open instead would run into the system's limit on open files.
    """
    paths = {name: Path(default_storage.path(name)) for name in {*kept_files(), *awaited_uploads()}}
    with ExitStack() as cleanup:
        with suppress(OSError):  # the disk is read-only, or cannot link
            folder = tempfile.TemporaryDirectory(prefix=".backup-", dir=default_storage.path(""))
            links = Path(cleanup.enter_context(folder))
            for number, (name, path) in enumerate(paths.items()):
                with suppress(FileNotFoundError):
                    (links / str(number)).hardlink_to(path)
                    paths[name] = links / str(number)
        for name, path in paths.items():
            with (
                suppress(FileNotFoundError),  # pruned or imported within this very instant
                path.open("rb") as file,
                archive.open(FILES + name, "w", force_zip64=True) as member,
            ):
                shutil.copyfileobj(file, member)


def _write_table(model: type[Model], member: IO[bytes]) -> None:
    """Writes a table as JSON lines. The first line names the columns."""
    names = [field.attname for field in model._meta.concrete_fields]
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text)
    member.write(f"{encoder.encode(names)}\n".encode())
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(200):
        member.write(f"{encoder.encode(row)}\n".encode())


def _as_text(value: Any) -> str:
    return value.isoformat() if isinstance(value, datetime) else b64encode(value).decode()
