"""Writes many rows at once. Django's own bulk methods would hold up other people's saves."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db import connections, models

_NEED_PREPARING = (models.JSONField, models.DateTimeField)


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    connection = connections["default"]
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", list(rows))


def insert_objects(objects: Sequence[models.Model]) -> None:
    """Inserts unsaved instances of one model. Their `id` attributes are not set."""
    connection, model = connections["default"], type(objects[0])
    fields = [field for field in model._meta.fields if not field.primary_key]
    special = [field for field in fields if isinstance(field, _NEED_PREPARING)]
    plain = [field.attname for field in fields if field not in special]
    plain_values = attrgetter(*plain)
    rows = [
        (
            *plain_values(each),
            *(field.get_db_prep_save(field.pre_save(each, True), connection) for field in special),
        )
        for each in objects
    ]
    insert_rows(model, [*plain, *(field.attname for field in special)], rows)


def update_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Updates many rows. Each is given as its id, followed by its values for `columns`."""
    connection = connections["default"]
    changes = ", ".join(f"{connection.ops.quote_name(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s",
            [(*values, pk) for pk, *values in rows],
        )
