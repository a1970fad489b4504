"""Reads for corpora, their sentences and their history."""
