"""The page of the cascade, and of the rules that have been learned for it."""

from django.http import HttpResponse

from annotator.accounts.queries import access_project
from annotator.jobs import kinds
from annotator.jobs.models import JobState
from annotator.learning.models import RuleState
from annotator.learning.queries.cascades import cascade_scores
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.search.syntax import TOTAL
from frontend.pages import SignedInRequest
from frontend.search.views.base import pattern_page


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
        rejected=project.rules.filter(state=RuleState.REJECTED),
        scoring=unfinished_jobs(project, kinds.CASCADE),
        learning=unfinished_jobs(project, kinds.LEARN_RULES),
        learned=project.jobs.filter(kind=kinds.LEARN_RULES.name, state=JobState.DONE).first(),
    )
