"""Database tables for models, their training and scores, and the queue."""

from annotator.learning.models.cascade import CascadeRule, CascadeScore, RuleState, Ruling
from annotator.learning.models.evaluation import Evaluation
from annotator.learning.models.experiment import Experiment
from annotator.learning.models.lexicon import ImportedLexicon
from annotator.learning.models.outside_parse import OutsideParse
from annotator.learning.models.outside_parser import OutsideParser, OutsideTree
from annotator.learning.models.parser_model import HeldOutParses, ModelKind, ParserModel
from annotator.learning.models.snapshot import Snapshot

__all__ = [
    "CascadeRule",
    "CascadeScore",
    "Evaluation",
    "Experiment",
    "HeldOutParses",
    "ImportedLexicon",
    "ModelKind",
    "OutsideParse",
    "OutsideParser",
    "OutsideTree",
    "ParserModel",
    "RuleState",
    "Ruling",
    "Snapshot",
]
