"""Writes for changes to many trees at once."""
