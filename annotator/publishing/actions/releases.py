"""Asks for a release, and stores the finished one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.db import IntegrityError, transaction

from annotator.accounts.models import Project, User
from annotator.corpora.models import Sentence
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import submit_job
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.layout import short_name
from annotator.nlp.publishing.metadata import Metadata
from annotator.publishing.models import Release


@dataclass(frozen=True)
class ReleaseOrder:
    name: str
    treebank: str = ""  # by default, that of the last release, or else the project's name
    licence: str = ""
    notes: str = ""
    corpora: Sequence[int] = field(default_factory=list)  # by default, all
    with_model: bool = True
    metadata: Metadata = field(default_factory=Metadata)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "ReleaseOrder":
        return cls(**{**fields, "metadata": Metadata(**fields.get("metadata", {}))})


def last_metadata(project: Project) -> dict[str, Any]:
    """That of the last release, which the next one starts from."""
    return project.releases.values_list("metadata", flat=True).first() or asdict(Metadata())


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
    order.metadata.check()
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
