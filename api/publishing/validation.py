"""Endpoints for a project's validation report."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project
from annotator.corpora.actions.validation import request_report
from annotator.corpora.models import ValidationFinding
from annotator.corpora.queries.validation import (
    Group,
    groups_of,
    is_current,
    latest_report,
    open_findings,
)
from api.base import Endpoint, whole_list
from api.jobs.jobs import QueuedSerializer, queued


class ValidationQuerySerializer(serializers.Serializer[Any]):
    latest = serializers.BooleanField(
        default=False, help_text="Take the last report, even if sentences have changed since."
    )


class ValidationGroupSerializer(serializers.Serializer[Group]):
    test = serializers.CharField(help_text="As UD's validator names it.")
    severity = serializers.CharField(help_text="error or warning")
    count = serializers.IntegerField()
    sentences = serializers.IntegerField()
    message = serializers.CharField(help_text="That of the first finding.")
    words = serializers.ListField(child=serializers.CharField(), help_text="The commonest forms.")


class FindingQuerySerializer(serializers.Serializer[Any]):
    test = serializers.CharField(default="", allow_blank=True, help_text="By default, all tests.")


class ValidationFindingSerializer(serializers.ModelSerializer[ValidationFinding]):
    class Meta:
        model = ValidationFinding
        fields = ("test", "sentence", "word", "message")


class ValidationEndpoint(Endpoint):
    @extend_schema(
        parameters=[ValidationQuerySerializer],
        responses={200: ValidationGroupSerializer(many=True), 202: QueuedSerializer},
    )
    def get(self, request: Request, pk: int) -> Response:
        """Each test that has findings. After any change, 202 until a job has validated again."""
        project = access_project(self.user, pk)
        report, takes_any = latest_report(project), self.query(ValidationQuerySerializer)["latest"]
        if report is None or not (takes_any or is_current(report)):
            return queued(request_report(project))
        groups = ValidationGroupSerializer(groups_of(report), many=True).data  # type: ignore[arg-type]
        return whole_list(groups, sentences=report.sentences, unannotated=report.unannotated)

    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Validate again now."""
        return queued(request_report(access_project(self.user, pk)))


class FindingsEndpoint(Endpoint):
    @extend_schema(
        parameters=[FindingQuerySerializer], responses=ValidationFindingSerializer(many=True)
    )
    def get(self, request: Request, pk: int) -> Response:
        """The last report's findings, without those in sentences that have changed since."""
        findings = open_findings(latest_report(access_project(self.user, pk)))
        if test := self.query(FindingQuerySerializer)["test"]:
            findings = findings.filter(test=test)
        return self.listing(findings, ValidationFindingSerializer)
