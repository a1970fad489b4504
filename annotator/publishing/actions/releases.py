"""Asks for a release, and stores the finished one."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from django.db import IntegrityError, transaction

from annotator.accounts.models import Project, User
from annotator.corpora.models import Sentence
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import submit_job
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.layout import short_name
from annotator.publishing.models import Release


@dataclass(frozen=True)
class ReleaseOrder:
    name: str
    treebank: str = ""  # by default, that of the last release, or else the project's name
    licence: str = ""
    notes: str = ""
    corpora: Sequence[int] = field(default_factory=list)  # by default, all
    with_model: bool = True


def default_treebank(project: Project) -> str:
    last = project.releases.values_list("treebank", flat=True).first()
    return last or short_name(project.name)


def request_release(project: Project, author: User, order: ReleaseOrder) -> Job:
    ready = list(project.corpora.ready().values_list("pk", flat=True))
    order = replace(
        order, treebank=order.treebank or default_treebank(project), corpora=order.corpora or ready
    )
    if not re.fullmatch(r"\w[\w .+-]*", order.name):
        raise InputError(
            "A release's name may hold letters, digits, spaces and . + - _, as in 1.0."
        )
    if not re.fullmatch("[A-Za-z]+", order.treebank):
        raise InputError("UD's short name for a treebank has only the letters A to Z, as in Legal.")
    if strays := set(order.corpora) - set(ready):
        raise InputError(f"This project has no corpus {min(strays)}.")
    if project.releases.filter(name=order.name).exists():
        raise _name_taken(order.name)
    if not Sentence.objects.gold().filter(corpus__in=order.corpora).exists():
        needed = "reviewed" if project.require_review else "approved"
        raise InputError(f"A release holds {needed} sentences, and these corpora have none yet.")
    return submit_job(project, kinds.RELEASE, author, asdict(order), f"Build release {order.name}")


def store_release(release: Release) -> None:
    try:
        with transaction.atomic():
            release.save()
    except IntegrityError:
        raise _name_taken(release.name) from None


def _name_taken(name: str) -> InputError:
    return InputError(f"Release {name} exists, and a release never changes. Choose another name.")
