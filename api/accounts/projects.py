"""Endpoints for projects: their settings, where their loop stands, and their labels."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Project, Role, Scheme
from annotator.accounts.queries import access_project, visible_projects
from annotator.corpora.actions.projects import change_settings, create_project, request_treebank
from annotator.corpora.queries.inventory import inventory, uses_own_labels
from annotator.learning.queries.status import loop_status
from annotator.nlp.parsing.encoders import NO_ENCODER, find_encoder
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, queued


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = (
            "id",
            "name",
            "language",
            "scheme",
            "queue_order",
            "legal_sentence_ends",
            "encoder",
            "training_seconds",
            "guidelines",
            "require_review",
            "double_share",
            "double_annotators",
            "proposal_use",
            "annotated_columns",
            "misc_rows",
            "sound_hosts",
            "serving",
            "pinned",
            "created",
        )

    def validate_encoder(self, name: str) -> str:
        if name and name != NO_ENCODER:
            find_encoder(name)
        return name


class ServingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    number = serializers.IntegerField()


class LoopSerializer(serializers.Serializer[Any]):
    serving = ServingSerializer(allow_null=True)
    learning = serializers.BooleanField()
    sentences_needed = serializers.IntegerField(help_text="Approvals until the first model.")
    notice = serializers.CharField(help_text="Why there is no parser, or only the small one.")
    workers = serializers.BooleanField(help_text="Whether both queues have a worker.")
    approved = serializers.IntegerField()
    to_correct = serializers.IntegerField()
    total = serializers.IntegerField()


class TreebankSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100, help_text="Such as UD_Italian-ISDT.")


class ProjectsEndpoint(Endpoint):
    @extend_schema(responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The projects that you are a member of."""
        return self.listing(visible_projects(self.user), ProjectSerializer)

    @extend_schema(request=ProjectSerializer, responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Start a project, with you as its manager."""
        project = create_project(self.user, **self.body(ProjectSerializer))
        return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)


class ProjectEndpoint(Endpoint):
    serializer_class = ProjectSerializer

    def get(self, request: Request, pk: int) -> Response:
        """A project's settings."""
        return Response(ProjectSerializer(access_project(self.user, pk)).data)

    def patch(self, request: Request, pk: int) -> Response:
        """Change some settings. A new encoder queues a full training."""
        project = access_project(self.user, pk, Role.MANAGER)
        change_settings(project, **self.body(ProjectSerializer, partial=True))
        return Response(ProjectSerializer(project).data)


class LoopEndpoint(Endpoint):
    @extend_schema(responses=LoopSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The serving model, whether a newer one is coming, and how much is corrected."""
        return Response(LoopSerializer(loop_status(access_project(self.user, pk))).data)


class InventoryEndpoint(Endpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, pk: int) -> Response:
        """The allowed `upos`, `xpos`, `feats` and `deprel` labels, most frequent first."""
        project = access_project(self.user, pk)
        labels = {
            column: [asdict(entry) for entry in entries if entry.allowed]
            for column, entries in inventory(project).items()
        }
        return Response({"scheme": Scheme.OWN if uses_own_labels(project) else Scheme.UD, **labels})


class FetchEndpoint(Endpoint):
    @extend_schema(request=TreebankSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a public UD treebank's train, dev and test files."""
        project = access_project(self.user, pk, Role.MANAGER)
        return queued(request_treebank(project, self.user, **self.body(TreebankSerializer)))
