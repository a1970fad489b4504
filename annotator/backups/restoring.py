"""Loads a backup into an empty installation, at the schema it was made with, and then upgrades."""

import json
import zlib
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.apps.registry import Apps
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, DateTimeField, Field, Model

from annotator.accounts.models import Project, User
from annotator.backups.layout import APP, FILES, FORMAT, MANIFEST, backed_up_models, member_for
from annotator.db.bulk import insert_rows
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress

_BATCH = 500
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    ValidationError,
    IntegrityError,
    SuspiciousFileOperation,
)


def restore_backup(source: Path, progress: Progress) -> None:
    """Restores a backup whole or not at all. The caller then applies any newer migrations."""
    _require_empty()
    try:
        with ZipFile(source) as archive:
            models = backed_up_models(_schema_of(json.loads(archive.read(MANIFEST)), source))
            _restore_files(archive)
            with transaction.atomic(), connection.cursor() as cursor:
                for done, model in enumerate(models):
                    progress(done / len(models))
                    with archive.open(member_for(model)) as member:
                        _restore_table(model, member)
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
    except _DAMAGE as error:
        raise InputError(
            f"{source}: this is no Treemend backup, or a damaged one ({error})"
        ) from None


def _require_empty() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model.objects.exists() for model in (User, Project)):
        raise InputError(
            "This installation already has users or projects, and restoring would lose them. "
            "Set TREEMEND_DATA_DIR to a new folder, or DATABASE_URL to a new database."
        )


def _schema_of(manifest: dict[str, Any], source: Path) -> Apps:
    """Migrate to the backup's schema, and return the models as they were then."""
    executor = MigrationExecutor(connection)
    target = (APP, manifest["migration"])
    if manifest["format"] > FORMAT or target not in executor.loader.graph.nodes:
        raise InputError(f"{source}: a newer Treemend made this backup; upgrade to restore it")
    executor.migrate([target])
    return executor.loader.project_state(target).apps


def _restore_files(archive: ZipFile) -> None:
    for member in archive.namelist():
        if member.startswith(FILES):
            name = member.removeprefix(FILES)
            default_storage.delete(name)  # left by a restore that failed
            with archive.open(member) as content:
                default_storage.save(name, File(content))


def _restore_table(model: type[Model], member: IO[bytes]) -> None:
    """Plain SQL, so that ids and times stay exactly as they were."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in json.loads(member.readline())]
    columns = [field.column or "" for field in fields]
    while lines := list(islice(member, _BATCH)):
        insert_rows(model, columns, [_cells(fields, json.loads(line)) for line in lines])


def _cells(fields: "list[Field[Any, Any]]", row: list[Any]) -> list[Any]:
    cells = []
    for field, value in zip(fields, row, strict=True):
        is_text = isinstance(field, BinaryField | DateTimeField)
        cells.append(
            field.get_db_prep_save(field.to_python(value) if is_text else value, connection)
        )
    return cells
