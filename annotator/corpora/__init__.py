"""Corpora, their sentences and their history."""
