"""Makes changes to one project or corpus take turns."""

from typing import TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def locked(model: type[Row], pk: int) -> Row:
    """Reads a row, and locks it until the transaction ends. Other rows can still refer to it."""
    return model._default_manager.select_for_update(no_key=True).get(pk=pk)
