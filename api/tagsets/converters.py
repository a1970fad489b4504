"""Endpoints that list and train tagset converters."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project
from annotator.classifiers.models import Tool
from annotator.classifiers.queries.trained import (
    TRAINER,
    tool_models,
)
from annotator.nlp.tagsets.tagset import COLUMNS
from annotator.tagsets.actions import train_converter
from api.base import Endpoint
from api.classifiers.tool_models import ToolModelSerializer, TrainingSerializer
from api.jobs.jobs import StartedSerializer, started


class ConverterSerializer(TrainingSerializer):
    source = serializers.ChoiceField(COLUMNS)  # type: ignore[assignment]
    target = serializers.ChoiceField(COLUMNS)
    target_corpus = serializers.IntegerField(
        default=None, help_text="The same text with the target tags, if `corpora` lack them."
    )
    lexicon = serializers.FileField(
        default=None, help_text="A word and its possible target tags a line, with tabs between."
    )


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
        return started(train_converter(project, self.user, **self.body(ConverterSerializer)))
