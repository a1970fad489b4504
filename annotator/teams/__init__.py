"""Assignments, review, threads and agreement."""
