"""Writes for releases."""
