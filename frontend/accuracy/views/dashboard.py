"""A project's accuracy at a glance, and the administrators' overview of all projects."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from annotator.accounts.queries import access_project
from annotator.accuracy.queries.curves import learning_curves
from annotator.accuracy.queries.dashboard import correcting_progress, headlines, recent_jobs
from annotator.accuracy.queries.overview import overview_table, projects_to_oversee
from annotator.learning.queries.cascades import cascade_scores
from annotator.learning.queries.status import loop_status
from frontend.accuracy.views.analyses import tabs_of
from frontend.accuracy.views.curve_chart import CHARTED_METRICS, curve_chart
from frontend.pages import SignedInRequest, project_page
from frontend.tables import table_card


def dashboard(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    curves = [each.without_stand_ins(project.serving_id) for each in learning_curves(project)]
    return project_page(
        request,
        project,
        "accuracy",
        "accuracy/dashboard.html",
        tabs=tabs_of("accuracy"),
        loop=loop_status(project),
        progress=correcting_progress(project),
        headlines=headlines(project, curves),
        curves=curve_chart(project, curves),
        metrics=CHARTED_METRICS,
        cascade_scores=cascade_scores(project),
        jobs=recent_jobs(project),
    )


def overview(request: SignedInRequest) -> HttpResponse:
    projects = projects_to_oversee(request.user)
    card = table_card(overview_table(projects), reverse("api:overview-csv") + "?")
    lines = [
        line._replace(address=project.get_absolute_url())
        for line, project in zip(card.lines, projects, strict=True)
    ]
    return render(request, "accuracy/overview.html", {"table_card": replace(card, lines=lines)})
