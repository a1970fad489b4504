"""Database tables for releases."""

from annotator.publishing.models.release import Release

__all__ = ["Release"]
