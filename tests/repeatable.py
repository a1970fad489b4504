"""Takes the machine's speed, the order of tests and unseeded chance out of every result."""

import random
from dataclasses import replace

import pytest

from annotator.learning.jobs import settings
from annotator.nlp.parsing.training import Settings


def _repeatable_settings(**given):
    """Otherwise a job's seed is its project's id, and a slow processor cuts it short."""
    return replace(Settings(**given), seed=1, clock=lambda: 0.0)


@pytest.fixture
def repeatable(monkeypatch):
    random.seed(0)  # draws each sentence's place in the queue, and who is annotated twice
    monkeypatch.setattr(settings, "Settings", _repeatable_settings)
