"""Extraction of facts."""
