"""The endpoint that makes another parser a project's proposer."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.learning.actions.outside_parser import drop_outside_parser, use_outside_parser
from annotator.learning.models import OutsideParser
from annotator.learning.queries.outside_parser import outside_parser_of
from annotator.parsing.queries import scores_beside_ours
from api.base import Endpoint


class OutsideParserSerializer(serializers.ModelSerializer[OutsideParser]):
    scores = serializers.SerializerMethodField(help_text="Its own, and the serving model's.")

    class Meta:
        model = OutsideParser
        fields = ("url", "model", "error", "scores")
        read_only_fields = ("error",)

    def get_scores(self, parser: OutsideParser) -> list[dict[str, Any]]:
        return scores_beside_ours(parser)


class OutsideParserEndpoint(Endpoint):
    @extend_schema(responses=OutsideParserSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The service that the project takes proposals from. `url` is blank if there is none."""
        parser = outside_parser_of(access_project(self.user, pk, Role.MANAGER))
        return Response(OutsideParserSerializer(parser).data)

    @extend_schema(request=OutsideParserSerializer, responses=OutsideParserSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Take proposals from a service that speaks UDPipe's protocol. The text is sent to it."""
        project = access_project(self.user, pk, Role.MANAGER)
        parser = use_outside_parser(project, **self.body(OutsideParserSerializer))
        return Response(OutsideParserSerializer(parser).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Go back to the serving model's proposals."""
        drop_outside_parser(access_project(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)
