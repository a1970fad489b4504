"""Treemend in your own scripts: `load` gives a parser, and `Client` talks to a Treemend site.

Importing this loads neither Django nor torch, and needs no settings.
"""

from annotator.nlp.errors import InputError
from treemend.client import ApiError, Client
from treemend.pipeline import Pipeline, load
from treemend.sentences import Sentence

__all__ = ["ApiError", "Client", "InputError", "Pipeline", "Sentence", "load"]
