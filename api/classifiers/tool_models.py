"""Endpoints for tagset converters and detectors of zero subjects."""

from typing import Any

from django.http import FileResponse, HttpResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.classifiers import actions
from annotator.classifiers.models import ToolModel
from annotator.classifiers.queries.trained import (
    TRAINER,
    access_tool_model,
    report_of,
    require_trained,
    rules_of,
)
from annotator.classifiers.tools import learned_tools
from annotator.nlp.tables.table import find_table
from api.base import Endpoint
from api.downloads import CSV_RESPONSE, csv_file
from api.jobs.jobs import StartedSerializer, started
from api.tables import TableKeySerializer, TableSerializer


class ToolModelSerializer(serializers.ModelSerializer[ToolModel]):
    tool = serializers.CharField(help_text="retag or zerosubj")
    trained = serializers.BooleanField(source="is_trained", help_text="It can be applied.")
    lexicon = serializers.CharField(source="lexicon_name")

    class Meta:
        model = ToolModel
        fields = (
            *("id", "tool", "number", "job", "trained", "created"),
            *("corpora", "examples", "corrections", "accuracy"),
            *("source", "target", "target_corpus", "lexicon", "verbs", "impersonal"),
        )


class TrainingSerializer(serializers.Serializer[Any]):
    corpora = serializers.ListField(
        child=serializers.IntegerField(), allow_empty=False, help_text="Those to learn from."
    )


class ImpersonalSerializer(serializers.Serializer[Any]):
    impersonal = serializers.CharField(default="", allow_blank=True, help_text="A verb a line.")


class ToolApplicationSerializer(serializers.Serializer[Any]):
    corpus = serializers.IntegerField()
    mode = serializers.ChoiceField(
        [mode for tool in learned_tools().values() for mode in tool.modes],
        default="balanced",
        help_text="For a detector.",
    )
    pronouns = serializers.BooleanField(default=False, help_text="Add them as empty nodes.")


class ToolTablesSerializer(serializers.Serializer[Any]):
    tables = TableSerializer(many=True)


class ToolModelEndpoint(Endpoint):
    @extend_schema(responses=ToolModelSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A converter or a detector."""
        return Response(ToolModelSerializer(access_tool_model(self.user, pk)).data)

    @extend_schema(request=ImpersonalSerializer, responses=ToolModelSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Replace a detector's list of impersonal verbs."""
        model = access_tool_model(self.user, pk, TRAINER)
        actions.set_impersonal(model, **self.body(ImpersonalSerializer))
        return Response(ToolModelSerializer(model).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete the model and its report. Its batches stay."""
        actions.remove_tool_model(access_tool_model(self.user, pk, TRAINER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class TablesEndpoint(Endpoint):
    @extend_schema(responses=ToolTablesSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The report and the rules, as far as they are ready."""
        model = access_tool_model(self.user, pk)
        return Response({"tables": [each.to_json() for each in report_of(model) + rules_of(model)]})


class CsvEndpoint(Endpoint):
    @extend_schema(parameters=[TableKeySerializer], responses=CSV_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """One table, by its key."""
        model = access_tool_model(self.user, pk)
        key = self.query(TableKeySerializer)["table"]
        return csv_file(find_table(report_of(model) + rules_of(model), key))


class DownloadEndpoint(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """A zip for `--model` in `treemend retag` or `treemend zerosubj`."""
        model = access_tool_model(self.user, pk)
        require_trained(model)
        name = f"treemend-{model.project_id}-{slugify(str(model))}.zip"
        return FileResponse(model.file.open("rb"), as_attachment=True, filename=name)


class ProposeEndpoint(Endpoint):
    @extend_schema(request=ToolApplicationSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Preview the tool's answers for a corpus. `id` is a batch, to apply and revert as any."""
        model = access_tool_model(self.user, pk, Role.ANNOTATOR)
        options = self.body(ToolApplicationSerializer)
        return started(actions.propose_answers(model, self.user, **options))
