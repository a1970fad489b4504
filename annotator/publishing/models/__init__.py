"""Database tables for releases and git."""

from annotator.publishing.models.release import Release
from annotator.publishing.models.repository import (
    Repository,
    RepositorySecret,
    Schedule,
    SyncedFile,
    SyncedSentence,
)

__all__ = ["Release", "Repository", "RepositorySecret", "Schedule", "SyncedFile", "SyncedSentence"]
