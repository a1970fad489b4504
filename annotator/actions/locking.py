"""Makes changes to one project or corpus take turns."""

from typing import TypeVar

from annotator.models import Corpus, Project

Row = TypeVar("Row", Project, Corpus)


def locked(model: type[Row], pk: int) -> Row:
    """The row as it is now, held until the transaction ends. Others can still refer to it."""
    return model.objects.select_for_update(no_key=True).get(pk=pk)
