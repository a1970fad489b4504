"""Endpoints for the arcs of approved trees that may be wrong."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.search.actions.suspects import request_suspects, set_dismissed, take_rival
from annotator.search.queries.suspects import OpenSuspect, access_suspect, open_suspects
from api.base import Endpoint
from api.batches.batches import BatchSerializer
from api.jobs.jobs import QueuedSerializer, queued


class SuspectSerializer(serializers.Serializer[OpenSuspect]):
    id = serializers.IntegerField(source="row.pk")
    sentence = serializers.IntegerField(source="row.sentence_id")
    word = serializers.CharField(source="word.id")
    form = serializers.CharField(source="word.form")
    head = serializers.CharField(source="word.head")
    deprel = serializers.CharField(source="word.deprel")
    score = serializers.FloatField(source="row.score")
    reasons = serializers.SerializerMethodField(help_text="Of the kinds model, phrase and rare.")

    def get_reasons(self, suspect: OpenSuspect) -> list[dict[str, str]]:
        return [{"kind": reason.kind, "text": reason.text} for reason in suspect.reasons]


class DismissedSerializer(serializers.Serializer[Any]):
    dismissed = serializers.BooleanField(default=False, help_text="List the dismissed ones.")


class SuspectsEndpoint(Endpoint):
    @extend_schema(parameters=[DismissedSerializer], responses=SuspectSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The likeliest mistakes first."""
        found = open_suspects(access_project(self.user, pk), **self.query(DismissedSerializer))
        return self.listing(found, SuspectSerializer)

    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Look through the approved trees again. It takes about as long as a full training."""
        return queued(request_suspects(access_project(self.user, pk, Role.ANNOTATOR), self.user))


class DismissEndpoint(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Say that the arc is right. It is not listed again."""
        set_dismissed(access_suspect(self.user, pk), True)
        return Response(status=status.HTTP_204_NO_CONTENT)


class RestoreEndpoint(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Undo a dismissal."""
        set_dismissed(access_suspect(self.user, pk), False)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptEndpoint(Endpoint):
    @extend_schema(request=None, responses=BatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Give the word the parser's arc, as a batch of one change."""
        return Response(BatchSerializer(take_rival(access_suspect(self.user, pk), self.user)).data)
