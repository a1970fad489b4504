"""Endpoints for a topic's table of facts."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.extraction.actions import judge_fact
from annotator.extraction.queries.rows import KEPT, STATUSES, FactTable
from annotator.extraction.queries.topics import access_topic
from api.base import MAX_ID, Endpoint
from api.downloads import FILE_RESPONSE, SPREADSHEET_FORMATS, spreadsheet_file


class FactFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        [*STATUSES, KEPT], default="", allow_blank=True, help_text="`kept` is all but the rejected."
    )
    rule = serializers.IntegerField(default=None, allow_null=True)


class FactExportSerializer(FactFilterSerializer):
    status = serializers.ChoiceField([*STATUSES, KEPT], default=KEPT, allow_blank=True)
    format = serializers.ChoiceField(SPREADSHEET_FORMATS, default="csv")


class FactVerdictSerializer(serializers.Serializer[Any]):
    rule = serializers.IntegerField(min_value=1, max_value=MAX_ID)
    sentence = serializers.IntegerField(min_value=1, max_value=MAX_ID)
    key = serializers.CharField(max_length=24)
    status = serializers.ChoiceField(STATUSES)


class FactsEndpoint(Endpoint):
    @extend_schema(parameters=[FactFilterSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """A list of `{source, rule, category, key, text, captures, status}`, a row per match.

        `stopped` lists the rules that had too many ways to match, and gave no rows.
        """
        table = FactTable(access_topic(self.user, pk))
        page = self.paginate_queryset(table.select(**self.query(FactFilterSerializer))) or []
        response = self.get_paginated_response([asdict(row) for row in table.rows(page)])
        response.data["stopped"] = [{"rule": each.pk, "text": each.text} for each in table.stopped]
        return response

    @extend_schema(request=FactVerdictSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Accept a row, reject it, or open it again."""
        topic = access_topic(self.user, pk, Role.ANNOTATOR)
        judge_fact(topic, self.user, **self.body(FactVerdictSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class FactExportEndpoint(Endpoint):
    @extend_schema(parameters=[FactExportSerializer], responses=FILE_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The table as a file. Rejected rows come only when asked for."""
        topic, choices = access_topic(self.user, pk), self.query(FactExportSerializer)
        kind, table = choices.pop("format"), FactTable(topic)
        return spreadsheet_file(table.spreadsheet(table.select(**choices)), topic.name, kind)
