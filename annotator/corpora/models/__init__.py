"""Database tables for corpora, their sentences and their history."""

from annotator.corpora.models.annotation import Annotation
from annotator.corpora.models.assignment import Assignment, AssignmentQuerySet
from annotator.corpora.models.corpus import (
    Corpus,
    CorpusQuerySet,
    CorpusRole,
    CorpusState,
    Document,
)
from annotator.corpora.models.domain import DEFAULT_DOMAIN, Domain
from annotator.corpora.models.label import Label
from annotator.corpora.models.partial_tree import PartialTree
from annotator.corpora.models.prediction import Prediction
from annotator.corpora.models.recording import AUDIO_TYPES, Recording
from annotator.corpora.models.revision import VOUCHING, Origin, Revision, RevisionKind, Soundness
from annotator.corpora.models.sentence import (
    HELD_OUT,
    SET_ASIDE,
    Basis,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)
from annotator.corpora.models.stored_tree import StoredTree, restore_tree
from annotator.corpora.models.token import Token
from annotator.corpora.models.validation import ValidationFinding, ValidationReport

__all__ = [
    "AUDIO_TYPES",
    "DEFAULT_DOMAIN",
    "HELD_OUT",
    "SET_ASIDE",
    "VOUCHING",
    "Annotation",
    "Assignment",
    "AssignmentQuerySet",
    "Basis",
    "Corpus",
    "CorpusQuerySet",
    "CorpusRole",
    "CorpusState",
    "Document",
    "Domain",
    "Label",
    "Origin",
    "PartialTree",
    "Prediction",
    "Recording",
    "Revision",
    "RevisionKind",
    "Sentence",
    "SentenceQuerySet",
    "Soundness",
    "Split",
    "Status",
    "StoredTree",
    "Token",
    "ValidationFinding",
    "ValidationReport",
    "restore_tree",
]
