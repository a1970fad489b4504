"""Starts the training of a zero-subject detector."""

from collections.abc import Sequence

from annotator.accounts.models import Project, User
from annotator.classifiers.actions import check_corpora, start_training
from annotator.classifiers.models import Tool, ToolModel
from annotator.classifiers.queries.trained import tool_models


def train_detector(
    project: Project, author: User, corpora: Sequence[int], verbs: str = ""
) -> ToolModel:
    """It takes over the last detector's list of impersonal verbs."""
    check_corpora(project, corpora)
    last = tool_models(project, Tool.ZERO_SUBJECTS).exclude(file="").first()
    impersonal = last.impersonal if last else None
    return start_training(
        project, author, Tool.ZERO_SUBJECTS, corpora, verbs=verbs, impersonal=impersonal
    )
