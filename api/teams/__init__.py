"""Endpoints for assignments, review, threads and agreement."""
