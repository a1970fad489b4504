"""Connects a project to an outside parser, or disconnects it. No saved tree changes."""

from django.db import transaction

from annotator.accounts.hosts import require_allowed_host
from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import serving_changed
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.table import request_job
from annotator.learning.models import OutsideParser, OutsideTree
from annotator.learning.queries.outside_parser import outside_parser_of
from annotator.nlp.errors import InputError


@transaction.atomic
def use_outside_parser(project: Project, url: str, model: str = "") -> OutsideParser:
    url = url.strip().removesuffix("/").removesuffix("/process")
    if not url.startswith(("http://", "https://")):
        raise InputError("Give the service's whole address, starting with https:// or http://.")
    require_allowed_host(url)
    locked(Project, project.pk)
    parser = outside_parser_of(project)
    if parser is None or (parser.url, parser.model) != (url, model):
        drop_outside_parser(project)
        parser = OutsideParser.objects.create(project=project, url=url, model=model)
    request_job(project, kinds.OUTSIDE)
    return parser


@transaction.atomic
def drop_outside_parser(project: Project) -> None:
    """The sentences that showed its trees get the serving model's again."""
    if parser := outside_parser_of(project):
        answered = OutsideTree.objects.filter(parser=parser).values("sentence")
        project.sentences.filter(edited=False, pk__in=answered).update(prediction=None, doubt=None)
        parser.delete()
        serving_changed(project)


def request_outside_parses(project: Project) -> None:
    if outside_parser_of(project):
        request_job(project, kinds.OUTSIDE)
