"""Exactly which revisions a model learned from, or was scored on."""

import hashlib
from collections.abc import Iterable
from itertools import accumulate, pairwise

from django.db import models

from annotator.accounts.models import Project
from annotator.db.packing import pack, unpack


class Snapshot(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "snapshots", db_index=False)
    digest = models.CharField(max_length=64)
    packed_gaps = models.BinaryField(help_text="The steps between its sorted revision ids.")
    sentences = models.PositiveIntegerField()
    words = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_snapshot")]

    def __str__(self) -> str:
        return f"{self.sentences:,} sentences"

    @property
    def revision_ids(self) -> list[int]:
        """In ascending order, which is also the order of an evaluation's per-sentence counts."""
        return list(accumulate(unpack(self.packed_gaps)))

    @staticmethod
    def digest_of(revision_ids: Iterable[int], scheme: str = "") -> str:
        return hashlib.sha256(f"{scheme}{sorted(revision_ids)}".encode()).hexdigest()

    @staticmethod
    def pack_ids(revision_ids: Iterable[int]) -> bytes:
        return pack([after - before for before, after in pairwise([0, *sorted(revision_ids)])])
