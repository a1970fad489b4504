"""Endpoints for a project's inventory of frames."""

import json
from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.frames import actions
from annotator.frames.queries import access_frame_type, frame_inventory
from annotator.nlp.frames.inventory import MODALITIES, ROLES, FrameDefinition
from annotator.nlp.frames.starter import STARTER_FRAMES
from annotator.nlp.word_lists import read_members
from api.base import Endpoint
from api.downloads import text_file


class LemmasField(serializers.DictField):
    child = serializers.CharField(allow_blank=True)

    def to_internal_value(self, data: Any) -> dict[str, str]:
        """Also takes them as a person types them: `allow: may, forbid: must not`."""
        if isinstance(data, str):
            pairs = (each.partition(":") for each in read_members(data))
            data = {lemma.strip(): modality for lemma, _, modality in pairs}
        return super().to_internal_value(data)


class FrameElementSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="One without a name is left out.")
    core = serializers.BooleanField(default=False)
    role = serializers.ChoiceField(ROLES, default="", allow_blank=True)
    definition = serializers.CharField(default="", allow_blank=True)


class FrameTypeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    definition = serializers.CharField(default="", allow_blank=True)
    modality = serializers.ChoiceField(MODALITIES, default="", allow_blank=True)
    elements = FrameElementSerializer(many=True, default=list)
    lemmas = LemmasField(default=dict, help_text="Of its triggers, each with a modality or empty.")


class InventoryUploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(child=serializers.FileField(), allow_empty=False)


class DefiningEndpoint(Endpoint):
    def definition(self) -> FrameDefinition:
        fields = self.body(FrameTypeSerializer)
        named = [each for each in fields["elements"] if each["name"]]
        return FrameDefinition.from_json(fields | {"elements": named})


class FrameTypesEndpoint(DefiningEndpoint):
    @extend_schema(responses=FrameTypeSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The frames that annotators can choose."""
        return self.listing(access_project(self.user, pk).frame_types.all(), FrameTypeSerializer)

    @extend_schema(request=FrameTypeSerializer, responses={201: FrameTypeSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Define a frame."""
        added = actions.add_frame_type(
            access_project(self.user, pk, Role.MANAGER), self.definition()
        )
        return Response(FrameTypeSerializer(added).data, status.HTTP_201_CREATED)


class FrameTypeEndpoint(DefiningEndpoint):
    serializer_class = FrameTypeSerializer

    def put(self, request: Request, pk: int) -> Response:
        """Change all of a frame but its name."""
        frame_type = access_frame_type(self.user, pk, Role.MANAGER)
        actions.change_frame_type(frame_type, self.definition())
        return Response(FrameTypeSerializer(frame_type).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Take a frame out of the inventory. Sentences keep it."""
        actions.delete_frame_type(access_frame_type(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class StarterFramesEndpoint(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Add the deontic starter set."""
        actions.extend_inventory(access_project(self.user, pk, Role.MANAGER), STARTER_FRAMES)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InventoryFileEndpoint(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The inventory as a file that another project can import."""
        inventory = frame_inventory(access_project(self.user, pk)).values()
        text = json.dumps([asdict(each) for each in inventory], ensure_ascii=False, indent=2)
        return text_file(text, "frames.json", "application/json")

    @extend_schema(
        request={"multipart/form-data": InventoryUploadSerializer}, responses=OpenApiTypes.OBJECT
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import FrameNet's frame XML, a SALSA file's frames, or that JSON. Answers `{frames}`."""
        project = access_project(self.user, pk, Role.MANAGER)
        files = self.body(InventoryUploadSerializer)["file"]
        return Response({"frames": actions.import_inventory(project, files)})
