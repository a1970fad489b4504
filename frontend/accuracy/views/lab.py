"""The Lab's first page, and the forms for experiments, recipes and outside parses."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.accuracy import actions
from annotator.accuracy.queries.comparison import Comparison, access_outside_parse, side_of
from annotator.accuracy.queries.experiments import access_experiment
from annotator.capabilities import optional_capabilities
from frontend.accuracy.forms import ExperimentForm
from frontend.pages import SignedInRequest, checked, project_page, showing_refusals


def tools(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    cards = [card for capability in optional_capabilities() for card in capability.lab_cards]
    return project_page(request, project, "lab", "accuracy/lab.html", cards=cards)


@require_POST
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        actions.start_experiment(
            project, request.user, **checked(ExperimentForm(project, request.POST))
        )
    return redirect("analysis", pk, "regimes")


@require_POST
def adopt(request: SignedInRequest, pk: int) -> HttpResponse:
    experiment = access_experiment(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        actions.adopt_winner(experiment)
        messages.success(request, "The next full training follows this recipe.")
    return redirect(
        reverse("analysis", args=[experiment.project_id, "regimes"], query={"experiment": pk})
    )


@require_POST
def drop_recipe(request: SignedInRequest, pk: int) -> HttpResponse:
    actions.drop_recipe(access_project(request.user, pk, Role.MANAGER))
    return redirect("analysis", pk, "regimes")


@require_POST
def add_parse(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    choices = {"on": request.GET.get("on", "")}
    with showing_refusals(request):
        for file in request.FILES.getlist("file"):
            comparison = Comparison(project, request.GET)
            added = actions.add_outside_parse(comparison, file, request.POST.get("encoding", ""))
            choices["first"] = side_of(added)
    return redirect(reverse("analysis", args=[pk, "compare"], query=choices))


@require_POST
def remove_parse(request: SignedInRequest, pk: int) -> HttpResponse:
    parse = access_outside_parse(request.user, pk, Role.MANAGER)
    actions.remove_outside_parse(parse)
    return redirect("analysis", parse.project_id, "compare")
