"""Database tables for changes to many trees at once."""

from annotator.batches.models.batch import STANDING, Batch, BatchChange, BatchState, ChangeState
from annotator.batches.models.download import Download

__all__ = ["STANDING", "Batch", "BatchChange", "BatchState", "ChangeState", "Download"]
