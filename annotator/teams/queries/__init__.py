"""Reads for assignments, review, threads and agreement."""
