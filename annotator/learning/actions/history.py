"""Keeps a project's history of models small: prunes old files, and thins old scores.

The newest models all stay. Of the older ones, a few dozen stay, further apart as the project goes
on, since a learning curve is steep at first and flat later.
"""

import math
from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef

from annotator.accounts.models import Project
from annotator.db.locking import locked
from annotator.db.packing import pack, unpack
from annotator.learning.models import Evaluation, HeldOutParses, ModelKind, ParserModel, Snapshot
from annotator.learning.queries.lineage import history_of

NEWEST_FILES = 5
FILES_OF_EACH_KIND = 2  # of full trainings, and of uploads
NEWEST_SCORES = 25
MOST_STRETCHES = 48
_THINNED_AT_ONCE = 50


def keep_permanently(model: ParserModel) -> None:
    ParserModel.objects.filter(pk=model.pk).update(permanent=True)


def prune_files(project: Project) -> None:
    """Call it with the project locked. Scores and held-out parses stay."""
    with_files = list(
        history_of(project).exclude(file="").values_list("pk", "kind", "file", "permanent")
    )
    kept = {project.serving_id, project.best_id, *(pk for pk, *_ in with_files[:NEWEST_FILES])}
    if project.serving:
        kept.add(project.serving.origin_id)
    for kept_kind in (ModelKind.FULL, ModelKind.UPLOADED):
        kept.update([pk for pk, kind, *_ in with_files if kind == kept_kind][:FILES_OF_EACH_KIND])
    for pk, _, file, permanent in with_files:
        if pk not in kept and not permanent:
            ParserModel.objects.filter(pk=pk).update(file="")
            transaction.on_commit(partial(default_storage.delete, file))


def thin_history(project: Project) -> None:
    """In short transactions, since a project from before thinning may have thousands to go."""
    surplus = _surplus(project)
    for start in range(0, len(surplus), _THINNED_AT_ONCE):
        with transaction.atomic():
            locked(Project, project.pk)
            _thin(surplus[start : start + _THINNED_AT_ONCE])


def _surplus(project: Project) -> list[int]:
    """The ids of all old models but the first promoted one of each stretch, oldest first.

    Stretches are equally wide in the square root of the models' numbers. Their width only ever
    doubles, so a model that is dropped now would never be wanted later.
    """
    fields = ("pk", "number", "promoted", "kind", "file", "permanent")
    old = list(history_of(project).values_list(*fields, named=True)[NEWEST_SCORES:])
    if not old:
        return []
    width = 2.0 ** math.ceil(math.log2(math.sqrt(old[0].number) / MOST_STRETCHES))
    shown: dict[int, int] = {}
    for row in sorted(old, key=lambda row: (not row.promoted, row.pk)):
        shown.setdefault(int(math.sqrt(row.number) / width), row.pk)
    return [
        row.pk
        for row in reversed(old)
        if row.kind in (ModelKind.UPDATE, ModelKind.FULL)
        and not (row.file or row.permanent or row.pk in shown.values())
    ]


def _thin(ids: list[int]) -> None:
    """The descendants that stay take over the record of what these models learned."""
    leaving = ParserModel.objects.filter(pk__in=ids, thinned=False).in_bulk()
    for heir in ParserModel.objects.filter(ancestor__in=leaving).exclude(pk__in=leaving):
        hashes = set(unpack(heir.packed_new_hashes))
        while heir.ancestor_id is not None and (gone := leaving.get(heir.ancestor_id)):
            hashes.update(unpack(gone.packed_new_hashes))
            heir.ancestor_id = gone.ancestor_id
        heir.packed_new_hashes = pack(sorted(hashes))
        heir.save(update_fields=["ancestor", "packed_new_hashes"])
    ParserModel.objects.filter(pk__in=leaving).update(
        thinned=True, ancestor=None, snapshot=None, packed_new_hashes=b"", scored_on=""
    )
    Evaluation.objects.filter(model__in=leaving).delete()
    HeldOutParses.objects.filter(model__in=leaving).delete()


def prune_snapshots() -> None:
    """Deletes those that no model and no evaluation refers to any more."""
    trained_on = ParserModel.objects.filter(snapshot=OuterRef("pk"))
    scored_on = Evaluation.objects.filter(snapshot=OuterRef("pk"))
    unused = Snapshot.objects.filter(~Exists(trained_on), ~Exists(scored_on))
    ids = list(unused.values_list("pk", flat=True))
    for start in range(0, len(ids), _THINNED_AT_ONCE):
        with transaction.atomic():
            unused.filter(pk__in=ids[start : start + _THINNED_AT_ONCE]).only("pk").delete()
