"""Reads for releases."""
