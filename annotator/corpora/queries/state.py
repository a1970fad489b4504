"""Reads a sentence's history and settings, and applies the rules of `corpora/state.py` to them."""

from annotator.corpora.models import Sentence
from annotator.corpora.state import Settings, State, state_after


def settings_of(sentence: Sentence) -> Settings:
    return Settings(sentence.corpus.role, sentence.project.require_review, sentence.is_double)


def current_state(sentence: Sentence) -> State:
    return state_after(sentence.revisions.order_by("version"), settings_of(sentence))
