"""Endpoints for tagset converters and detectors of zero subjects."""

from typing import Any

from django.http import FileResponse, HttpResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.actions import learned_tools
from annotator.models import Role
from annotator.models.learned_tools import Tool, ToolModel
from annotator.nlp.analysis.table import find_table
from annotator.nlp.retagging.tagset import COLUMNS
from annotator.nlp.zerosubjects.modes import MODES
from annotator.queries.access import access_project
from annotator.queries.tools.trained import (
    TRAINER,
    access_tool_model,
    report_of,
    require_trained,
    rules_of,
    tool_models,
)
from api.base import Endpoint
from api.downloads import CSV_RESPONSE, csv_file
from api.jobs import StartedSerializer, started
from api.tabled import TableKeySerializer, TableSerializer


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


class ConverterSerializer(TrainingSerializer):
    source = serializers.ChoiceField(COLUMNS)  # type: ignore[assignment]
    target = serializers.ChoiceField(COLUMNS)
    target_corpus = serializers.IntegerField(
        default=None, help_text="The same text with the target tags, if `corpora` lack them."
    )
    lexicon = serializers.FileField(
        default=None, help_text="A word and its possible target tags a line, with tabs between."
    )


class DetectorSerializer(TrainingSerializer):
    verbs = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="The verb classes, with commas."
    )


class ImpersonalSerializer(serializers.Serializer[Any]):
    impersonal = serializers.CharField(default="", allow_blank=True, help_text="A verb a line.")


class ToolApplicationSerializer(serializers.Serializer[Any]):
    corpus = serializers.IntegerField()
    mode = serializers.ChoiceField(list(MODES), default="balanced", help_text="For a detector.")
    pronouns = serializers.BooleanField(default=False, help_text="Add them as empty nodes.")


class ToolTablesSerializer(serializers.Serializer[Any]):
    tables = TableSerializer(many=True)


class ConvertersEndpoint(Endpoint):
    @extend_schema(responses=ToolModelSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's tagset converters, newest first."""
        models = tool_models(access_project(self.user, pk), Tool.RETAG)
        return self.listing(models, ToolModelSerializer)

    @extend_schema(request=ConverterSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Train a converter, and cross-validate it."""
        project = access_project(self.user, pk, TRAINER)
        return started(
            learned_tools.train_converter(project, self.user, **self.body(ConverterSerializer))
        )


class DetectorsEndpoint(Endpoint):
    @extend_schema(responses=ToolModelSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's detectors of zero subjects, newest first."""
        models = tool_models(access_project(self.user, pk), Tool.ZERO_SUBJECTS)
        return self.listing(models, ToolModelSerializer)

    @extend_schema(request=DetectorSerializer, responses={202: StartedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Train a detector, cross-validate it, and look for errors in its trees."""
        project = access_project(self.user, pk, TRAINER)
        return started(
            learned_tools.train_detector(project, self.user, **self.body(DetectorSerializer))
        )


class ToolModelEndpoint(Endpoint):
    @extend_schema(responses=ToolModelSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A converter or a detector."""
        return Response(ToolModelSerializer(access_tool_model(self.user, pk)).data)

    @extend_schema(request=ImpersonalSerializer, responses=ToolModelSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Replace a detector's list of impersonal verbs."""
        model = access_tool_model(self.user, pk, TRAINER)
        learned_tools.set_impersonal(model, **self.body(ImpersonalSerializer))
        return Response(ToolModelSerializer(model).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete the model and its report. Its batches stay."""
        learned_tools.remove_tool_model(access_tool_model(self.user, pk, TRAINER))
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
        return started(learned_tools.propose_answers(model, self.user, **options))
