"""Endpoints for releases: build, list, download and compare."""

from collections.abc import Sequence
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.nlp.publishing.metadata import CONTRIBUTING, GENRES, SOURCES
from annotator.publishing.actions.releases import ReleaseOrder, last_metadata, request_release
from annotator.publishing.models import Release
from annotator.publishing.queries.releases import (
    access_release,
    access_two,
    compare_releases,
    releases_of,
)
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, queued


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    class Meta:
        model = Release
        exclude = ("file", "packed_contents", "author")


def _text(limit: int, help_text: str) -> serializers.CharField:
    return serializers.CharField(
        max_length=limit, required=False, allow_blank=True, help_text=help_text
    )


def _one_of(choices: Sequence[str]) -> serializers.RegexField:
    listed = ", ".join(choices)
    return serializers.RegexField(
        f"^({'|'.join(choices)})$",
        required=False,
        help_text=f"One of: {listed}.",
        error_messages={"invalid": f"Choose one of: {listed}."},
    )


class ReleaseMetadataSerializer(serializers.Serializer[Any]):
    """For the README. What is left out stays as it was in the last release."""

    summary = _text(2000, "A sentence or two.")
    since = _text(10, "The first UD release that has the treebank; by default, the next one.")
    genres = serializers.ListField(child=_one_of(GENRES), required=False, max_length=len(GENRES))
    contributors = _text(5000, "`Surname, Name; …`; by default, those who saved its trees.")
    contact = _text(500, "An e-mail address; by default, yours.")
    contributing = _one_of(CONTRIBUTING)
    lemmas = _one_of(SOURCES)
    upos = _one_of(SOURCES)
    xpos = _one_of(SOURCES)
    features = _one_of(SOURCES)
    relations = _one_of(SOURCES)


class ReleaseOrderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=40, help_text="Such as 1.0.")
    treebank = serializers.CharField(max_length=30, default="", allow_blank=True)
    licence = serializers.CharField(max_length=200, default="", allow_blank=True)
    notes = serializers.CharField(max_length=20_000, default="", allow_blank=True)
    corpora = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Their ids; by default, all."
    )
    with_model = serializers.BooleanField(default=True)
    metadata = ReleaseMetadataSerializer(required=False)


class ReleasedSerializer(serializers.Serializer[Any]):
    split = serializers.CharField()
    conllu = serializers.CharField()


class FateSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField()
    kind = serializers.CharField(help_text="changed, moved, added or removed.")
    before = ReleasedSerializer(allow_null=True)
    after = ReleasedSerializer(allow_null=True)


class ReleasesEndpoint(Endpoint):
    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's releases, newest first."""
        return self.listing(releases_of(access_project(self.user, pk)), ReleaseSerializer)

    @extend_schema(request=ReleaseOrderSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Build a release. The job's result is `{release}`, its id."""
        project = access_project(self.user, pk, Role.MANAGER)
        fields = self.body(ReleaseOrderSerializer)
        metadata = last_metadata(project) | fields.get("metadata", {})
        order = ReleaseOrder.from_json(fields | {"metadata": metadata})
        return queued(request_release(project, self.user, order))


class ReleaseEndpoint(Endpoint):
    @extend_schema(responses=ReleaseSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One release, with its statistics and checksum."""
        return Response(ReleaseSerializer(access_release(self.user, pk)).data)


class ArchiveEndpoint(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The release's archive, the same bytes every time."""
        release = access_release(self.user, pk)
        return FileResponse(release.file.open("rb"), as_attachment=True, filename=release.file_name)


class ReleaseComparisonEndpoint(Endpoint):
    @extend_schema(responses=FateSerializer(many=True))
    def get(self, request: Request, pk: int, other: int) -> Response:
        """The sentences that differ, on the way from this release to the other."""
        return self.listing(compare_releases(*access_two(self.user, pk, other)), FateSerializer)
