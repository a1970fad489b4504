"""Endpoints for the words that a learned tool asks a person about."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.classifiers.actions import set_confirmed
from annotator.classifiers.models import CaseKind
from annotator.classifiers.queries.cases import OpenCase, access_case, open_cases
from annotator.classifiers.queries.trained import access_tool_model
from api.base import Endpoint


class CaseSerializer(serializers.Serializer[OpenCase]):
    id = serializers.IntegerField(source="row.pk")
    sentence = serializers.IntegerField(source="row.sentence_id")
    word = serializers.IntegerField(source="row.word")
    form = serializers.CharField(source="row.form")
    answer = serializers.CharField(source="row.answer", help_text="A tag, or Yes or No.")
    chance = serializers.FloatField(source="row.chance", help_text="That the answer is right.")
    description = serializers.CharField()


class ConfirmedSerializer(serializers.Serializer[Any]):
    confirmed = serializers.BooleanField(default=False, help_text="List the confirmed ones.")


class CasesEndpoint(Endpoint):
    kind = CaseKind.DOUBT

    @extend_schema(parameters=[ConfirmedSerializer], responses=CaseSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Doubts about applied batches, or a detector's suspects among approved trees."""
        model = access_tool_model(self.user, pk)
        found = open_cases(model, self.kind, **self.query(ConfirmedSerializer))
        return self.listing(found, CaseSerializer)


class ConfirmEndpoint(Endpoint):
    confirmed = True

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Say that the answer is right, so that the next training learns it; or take that back."""
        set_confirmed(access_case(self.user, pk), self.confirmed)
        return Response(status=status.HTTP_204_NO_CONTENT)
