"""Migration 0001 imports this default from here, and a released migration never changes."""

from annotator.corpora.models.sentence import random_place

__all__ = ["random_place"]
