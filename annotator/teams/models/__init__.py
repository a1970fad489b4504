"""Database tables for assignments, review, threads and agreement."""

from annotator.teams.models.thread import Comment, Thread

__all__ = ["Comment", "Thread"]
