"""The page of agreement among annotators, and of the sentences behind its figures."""

from functools import partial

from django.http import HttpResponse
from django.urls import reverse

from annotator.accounts.queries import access_project
from annotator.teams.queries.agreement import TeamAgreement
from frontend.evidence import tables_context, team_evidence_page
from frontend.pages import SignedInRequest, project_page


def agreement(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    context = tables_context(
        partial(TeamAgreement, project, request.user, request.GET),
        reverse("api:agreement-csv", args=[pk]),
        reverse("agreement-evidence", args=[pk]),
    )
    return project_page(request, project, "corpora", "teams/agreement.html", **context)


def evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    opened = partial(TeamAgreement, project, request.user, request.GET)
    return team_evidence_page(
        request, project, opened, "agreement", reverse("agreement", args=[pk])
    )
