"""What search, rules and error mining store."""

from annotator.models.patterns.batch import Batch, BatchChange, BatchState, ChangeState
from annotator.models.patterns.cascade import CascadeRule, CascadeScore, RuleState, Ruling
from annotator.models.patterns.suspect import Suspect

__all__ = [
    "Batch",
    "BatchChange",
    "BatchState",
    "CascadeRule",
    "CascadeScore",
    "ChangeState",
    "RuleState",
    "Ruling",
    "Suspect",
]
