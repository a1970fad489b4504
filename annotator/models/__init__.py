"""What is stored, a file per concept."""

from annotator.models import audit, extraction, frames, learned_tools, patterns, preview, release  # noqa: F401
from annotator.models.annotation import Annotation
from annotator.models.assignment import Assignment
from annotator.models.corpus import Corpus, CorpusRole, CorpusState, Document
from annotator.models.evaluation import Evaluation
from annotator.models.experiment import Experiment
from annotator.models.invitation import Invitation
from annotator.models.job import Job, JobState, Worker
from annotator.models.label import Label
from annotator.models.outside_parse import OutsideParse
from annotator.models.parser_model import HeldOutParses, ModelKind, ParserModel
from annotator.models.prediction import Prediction
from annotator.models.project import Membership, Project, ProposalUse, QueueOrder, Role, Scheme
from annotator.models.revision import Revision, RevisionKind
from annotator.models.sentence import HELD_OUT, Sentence, Split, Status
from annotator.models.snapshot import Snapshot
from annotator.models.thread import Comment, Thread
from annotator.models.token import Token
from annotator.models.user import ApiToken, User

__all__ = [
    "HELD_OUT",
    "Annotation",
    "ApiToken",
    "Assignment",
    "Comment",
    "Corpus",
    "CorpusRole",
    "CorpusState",
    "Document",
    "Evaluation",
    "Experiment",
    "HeldOutParses",
    "Invitation",
    "Job",
    "JobState",
    "Label",
    "Membership",
    "ModelKind",
    "OutsideParse",
    "ParserModel",
    "Prediction",
    "Project",
    "ProposalUse",
    "QueueOrder",
    "Revision",
    "RevisionKind",
    "Role",
    "Scheme",
    "Sentence",
    "Snapshot",
    "Split",
    "Status",
    "Thread",
    "Token",
    "User",
    "Worker",
]
