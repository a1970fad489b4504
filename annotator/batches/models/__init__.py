"""Database tables for changes to many trees at once."""

from annotator.batches.models.batch import STANDING, Batch, BatchChange, BatchState, ChangeState
from annotator.batches.models.preview import Change, Outcome, Preview, PreviewState

__all__ = [
    "STANDING",
    "Batch",
    "BatchChange",
    "BatchState",
    "Change",
    "ChangeState",
    "Outcome",
    "Preview",
    "PreviewState",
]
