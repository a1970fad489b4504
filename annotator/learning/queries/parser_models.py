"""A project's models and their scores, without the bulky columns."""

from django.db.models import F, Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.learning.models import Evaluation, ParserModel


def models_of(project: Project) -> QuerySet[ParserModel]:
    models = project.parser_models.select_related("snapshot")
    return models.defer("packed_new_hashes", "snapshot__packed_gaps")


def evaluations_of(project: Project) -> QuerySet[Evaluation]:
    evaluations = Evaluation.objects.filter(model__project=project).select_related("snapshot")
    return evaluations.defer("breakdowns", "correct", "snapshot__packed_gaps")


def listed_models(project: Project) -> QuerySet[ParserModel]:
    """With what the models page says of each: its parent and its scores."""
    scores = Prefetch("evaluations", evaluations_of(project).order_by("-split", "domain"))
    with_parent = models_of(project).annotate(parent_number=F("parent__number"))
    return with_parent.prefetch_related(scores)


def access_model(user: User, pk: int, need: Role = Role.VIEWER) -> ParserModel:
    model = get_object_or_404(ParserModel.objects.select_related("project"), pk=pk)
    require_role(model.project, user, need)
    return model
