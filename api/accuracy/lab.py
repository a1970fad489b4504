"""Endpoints for experiments, the project's recipe, and other parsers' output."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.accuracy import actions
from annotator.accuracy.queries.comparison import Comparison, access_outside_parse, side_of
from annotator.accuracy.queries.experiments import access_experiment, named_recipe
from annotator.learning.models import Experiment, OutsideParse
from annotator.learning.queries.experiment_data import DEFAULT_SECONDS, MAX_SECONDS
from annotator.nlp.accuracy.domains.regimes import REGIMES
from api.base import Endpoint
from api.batches.previews import FileSerializer
from api.downloads import TEXT_RESPONSE, text_file
from api.jobs.jobs import StartedSerializer, started

_ON = OpenApiParameter("on", description="The split and domain, such as `test/legal`.")


class NewExperimentSerializer(serializers.Serializer[Any]):
    target = serializers.CharField(max_length=80, help_text="A domain's name.")
    regimes = serializers.ListField(
        child=serializers.ChoiceField(list(REGIMES)), default=list(REGIMES), allow_empty=False
    )
    seconds = serializers.IntegerField(min_value=1, max_value=MAX_SECONDS, default=DEFAULT_SECONDS)


class ExperimentSerializer(serializers.ModelSerializer[Experiment]):
    target = serializers.CharField(source="target.current.name")

    class Meta:
        model = Experiment
        fields = ("id", "job", "target", "regimes", "seconds", "winner")


class RecipeSerializer(serializers.Serializer[Any]):
    regime = serializers.CharField(required=False)
    target = serializers.CharField(required=False)


class OutsideParseSerializer(serializers.ModelSerializer[OutsideParse]):
    domain = serializers.CharField(source="domain.current.name")
    side = serializers.SerializerMethodField(help_text="For `first` or `second` in `compare`.")

    class Meta:
        model = OutsideParse
        fields = ("id", "name", "split", "domain", "side")

    def get_side(self, parse: OutsideParse) -> str:
        return side_of(parse)


class ExperimentsEndpoint(Endpoint):
    @extend_schema(responses=ExperimentSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Newest first. The analysis `regimes` has an experiment's results."""
        experiments = access_project(self.user, pk).experiments.defer("tables", "packed_evidence")
        return self.listing(experiments, ExperimentSerializer)

    @extend_schema(request=NewExperimentSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Compare adaptation regimes in the background. Cancel it as any job."""
        project = access_project(self.user, pk, Role.MANAGER)
        choices = self.body(NewExperimentSerializer)
        return started(actions.start_experiment(project, self.user, **choices))


class AdoptEndpoint(Endpoint):
    @extend_schema(request=None, responses=RecipeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Make the winner on dev the recipe for the project's later full trainings."""
        experiment = access_experiment(self.user, pk, Role.MANAGER)
        actions.adopt_winner(experiment)
        return Response(named_recipe(access_project(self.user, experiment.project_id)))


class RecipeEndpoint(Endpoint):
    @extend_schema(responses=RecipeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The adopted regime and its target domain. Empty if there is none."""
        return Response(named_recipe(access_project(self.user, pk)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Go back to training on all the data alike."""
        actions.drop_recipe(access_project(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class TextEndpoint(Endpoint):
    @extend_schema(parameters=[_ON], responses=TEXT_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Dev or test sentences as CoNLL-U without annotation, for another parser."""
        comparison = Comparison(access_project(self.user, pk), request.query_params)
        comparison.check()
        return text_file(comparison.text_to_parse(), "to-parse.conllu")


class OutsideParsesEndpoint(Endpoint):
    @extend_schema(responses=OutsideParseSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Other parsers' output that has been uploaded, newest first."""
        parses = access_project(self.user, pk).outside_parses.defer("packed_conllu")
        return self.listing(parses, OutsideParseSerializer)

    @extend_schema(
        parameters=[_ON],
        request={"multipart/form-data": FileSerializer},
        responses={201: OutsideParseSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add another parser's output on dev or test text, to compare models with."""
        comparison = Comparison(access_project(self.user, pk, Role.MANAGER), request.query_params)
        added = actions.add_outside_parse(comparison, **self.body(FileSerializer))
        return Response(OutsideParseSerializer(added).data, status.HTTP_201_CREATED)


class OutsideParseEndpoint(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove another parser's output."""
        actions.remove_outside_parse(access_outside_parse(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)
