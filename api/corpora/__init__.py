"""Endpoints for corpora, their sentences and their history."""
