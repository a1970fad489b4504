"""A project's cascade of rules, and its scores."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import SentenceQuerySet
from annotator.learning.models import CascadeRule, CascadeScore, RuleState
from annotator.learning.queries.queue import awaiting_parse, open_sentences
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.syntax import read_rules

KEEPER = Role.REVIEWER  # the least role that may change the cascade


@dataclass(frozen=True)
class Cascade:
    texts: tuple[str, ...]
    stopped: set[str] = field(default_factory=set)  # the rules that had to be skipped so far

    @classmethod
    def of(cls, project: Project) -> "Cascade":
        active = project.rules.filter(state=RuleState.ACTIVE)
        return cls(tuple(active.values_list("text", flat=True)))

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for text in self.texts for rule in read_rules(text)]

    @property
    def digest(self) -> str:
        return hashlib.blake2b(repr(self.texts).encode(), digest_size=8).hexdigest()


def access_rule(user: User, pk: int) -> CascadeRule:
    rule = get_object_or_404(CascadeRule.objects.select_related("project"), pk=pk)
    require_role(rule.project, user, KEEPER)
    return rule


def awaiting_proposal(project: Project) -> SentenceQuerySet:
    """Open sentences that the serving model, or the cascade as it stands, has not seen."""
    cascade = Cascade.of(project)
    unedited = open_sentences(project).filter(edited=False)
    digest = cascade.digest if cascade.texts else None
    return awaiting_parse(project) | unedited.exclude(prediction__ruling__digest=digest)


def cascade_scores(project: Project) -> QuerySet[CascadeScore]:
    """The latest scores of the present rules. They may be of the previous serving model."""
    scores = CascadeScore.objects.filter(model__project=project, digest=Cascade.of(project).digest)
    return scores.select_related("model", "domain").defer("model__packed_new_hashes")
