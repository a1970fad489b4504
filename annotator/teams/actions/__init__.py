"""Writes for assignments, review, threads and agreement."""
