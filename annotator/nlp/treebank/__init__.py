"""Sentences and their trees: reading, writing, checking and scoring."""
