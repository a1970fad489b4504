"""Converts a corpus from one tagset to another, by a mapping learned from examples."""
