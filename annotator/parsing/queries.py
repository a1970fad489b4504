"""Finds parse keys, and the projects whose models are in use."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import ApiToken, Project, Role, User
from annotator.accounts.queries import require_role, role_in
from annotator.learning.models import Evaluation, OutsideParser
from annotator.nlp.errors import InputError
from annotator.parsing.models import ParseKey


def access_parse_key(user: User, pk: int) -> ParseKey:
    key = get_object_or_404(ParseKey.objects.select_related("project"), pk=pk)
    require_role(key.project, user, Role.MANAGER)
    return key


def project_for_key(secret: str) -> Project | None:
    """A key stops working when the person who made it leaves the project."""
    keys = ParseKey.objects.filter(project__deleted=None, author__is_active=True)
    keys = keys.select_related("project", "author")
    key = keys.filter(digest=ApiToken.digest_of(secret)).first()
    return key.project if key and role_in(key.project, key.author) else None


def recently_updated_projects() -> QuerySet[Project]:
    """The two with the newest serving models. Each approval makes one, so people are there."""
    with_models = Project.objects.filter(deleted=None, serving__isnull=False)
    return with_models.order_by("-serving_id")[:2]


def model_name(project: Project) -> str:
    """The serving model's name in UDPipe's protocol."""
    if project.serving is None:
        raise InputError(
            "This project has no model yet. Upload training data, or approve some sentences."
        )
    return f"treemend-{project.language}-{project.pk}-{project.serving.number}"


def scores_beside_ours(parser: OutsideParser) -> list[dict[str, Any]]:
    """For each domain's dev and test data, the outside parser's scores and the serving model's."""
    project = parser.project
    names = dict(project.domains.values_list("pk", "name"))
    stored = Evaluation.objects.filter(model=project.serving_id).order_by("pk")
    ours = {(each.split, each.domain_id): each.scores for each in stored}
    return [
        row | {"domain": names[row["domain"]], "serving": ours.get((row["split"], row["domain"]))}
        for row in parser.scores
        if row["domain"] in names
    ]
