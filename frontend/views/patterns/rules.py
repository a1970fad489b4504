"""The page of the cascade, and of the rules that have been learned for it."""

from django.http import HttpResponse

from annotator.jobs import kinds
from annotator.models import JobState
from annotator.models.patterns import RuleState
from annotator.nlp.patterns.syntax import TOTAL
from annotator.queries.access import access_project
from annotator.queries.cascades import cascade_scores
from annotator.queries.status import unfinished_jobs
from frontend.views.base import SignedInRequest
from frontend.views.patterns.base import pattern_page


def cascade(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    scores = {f"{score.split}/{score.domain}": score for score in cascade_scores(project)}
    shown = scores.get(request.GET.get("on", "")) or next(iter(scores.values()), None)
    tallies = shown.tallies if shown else {}
    rules = project.rules.filter(state__in=(RuleState.ACTIVE, RuleState.OFF))
    return pattern_page(
        request,
        project,
        "cascade",
        rules=[(rule, tallies.get(rule.name)) for rule in rules],
        total=tallies.get(TOTAL),
        scores=scores,
        shown=shown,
        suggestions=project.rules.filter(state=RuleState.SUGGESTED),
        scoring=unfinished_jobs(project, kinds.CASCADE),
        learning=unfinished_jobs(project, kinds.LEARN_RULES),
        learned=project.jobs.filter(kind=kinds.LEARN_RULES.name, state=JobState.DONE).first(),
    )
