"""Endpoints that list and train zero-subject detectors."""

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
from annotator.zerosubjects.actions import train_detector
from api.base import Endpoint
from api.classifiers.tool_models import ToolModelSerializer, TrainingSerializer
from api.jobs.jobs import StartedSerializer, started


class DetectorSerializer(TrainingSerializer):
    verbs = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="The verb classes, with commas."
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
        return started(train_detector(project, self.user, **self.body(DetectorSerializer)))
