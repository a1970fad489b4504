"""Reads for extraction of facts."""
