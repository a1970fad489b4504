"""Endpoints for the keys with which UDPipe's clients use a project's serving model."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.parsing.actions import issue_parse_key, revoke_parse_key
from annotator.parsing.models import ParseKey
from annotator.parsing.queries import access_parse_key
from api.base import Endpoint
from frontend.parsing.udpipe import service_url


class ParseKeySerializer(serializers.ModelSerializer[ParseKey]):
    class Meta:
        model = ParseKey
        fields = ("id", "name", "created")


class NewParseKeySerializer(ParseKeySerializer):
    url = serializers.CharField(help_text="The service's address. It is shown only once.")

    class Meta:
        model = ParseKey
        fields = (*ParseKeySerializer.Meta.fields, "url")


class ParseKeysEndpoint(Endpoint):
    @extend_schema(responses=ParseKeySerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's parse keys, without their addresses."""
        project = access_project(self.user, pk, Role.MANAGER)
        return self.listing(project.parse_keys.all(), ParseKeySerializer)

    @extend_schema(request=ParseKeySerializer, responses={201: NewParseKeySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make an address that answers UDPipe's `models` and `process`, and can do nothing else."""
        project = access_project(self.user, pk, Role.MANAGER)
        name = self.body(ParseKeySerializer).get("name", "")
        key, secret = issue_parse_key(project, self.user, name)
        answer = {**ParseKeySerializer(key).data, "url": service_url(request, secret)}
        return Response(answer, status.HTTP_201_CREATED)


class ParseKeyEndpoint(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke a key."""
        revoke_parse_key(access_parse_key(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)
