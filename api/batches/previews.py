"""Endpoints that update a corpus from a file: preview it, choose among its changes, apply them."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.batches.actions.previews import (
    apply_preview,
    choose_changes,
    discard_preview,
    start_preview,
)
from annotator.batches.models import Change, Preview
from annotator.batches.queries.previews import access_preview, groups_of
from annotator.corpora.queries.access import access_corpus
from annotator.nlp.batches.verdict import Kind
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, StartedSerializer, queued, started

_KINDS = [kind.value for kind in Kind]


class FileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)


FILE_SCHEMA: dict[str, Any] = {
    "request": {"multipart/form-data": FileSerializer},
    "responses": {202: StartedSerializer},
}


class PreviewSerializer(serializers.ModelSerializer[Preview]):
    state = serializers.CharField(help_text="reading, ready, applying or applied.")
    changes = serializers.SerializerMethodField(help_text="Counts, by kind.")

    class Meta:
        model = Preview
        fields = ("id", "corpus", "audit", "file_name", "state", "job", "unchanged", "changes")

    def get_changes(self, preview: Preview) -> dict[str, dict[str, int]]:
        groups = [asdict(group) for group in groups_of(preview)]
        return {group.pop("kind"): group for group in groups}


class ChangeSerializer(serializers.ModelSerializer[Change]):
    kind = serializers.CharField(help_text=", ".join(_KINDS))

    class Meta:
        model = Change
        fields = ("id", "kind", "reason", "sentence", "before", "conllu", "outcome")


class ChangeFilterSerializer(serializers.Serializer[Any]):
    kind = serializers.RegexField(f"^({'|'.join(_KINDS)})$", default="")


class ChoiceSerializer(ChangeFilterSerializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=1000,
        default=list,
        help_text="Of changes. Give these, or a kind.",
    )
    take = serializers.BooleanField()


class ApplySerializer(serializers.Serializer[Any]):
    approve = serializers.BooleanField(
        default=False, help_text="Also approve the changed sentences that were not approved."
    )


class ReviseEndpoint(Endpoint):
    @extend_schema(**FILE_SCHEMA)
    def post(self, request: Request, pk: int) -> Response:
        """Preview a newer copy of the corpus's file. Nothing changes until it is applied."""
        corpus = access_corpus(self.user, pk, Role.MANAGER)
        return started(start_preview(corpus, self.user, **self.body(FileSerializer)))


class PreviewEndpoint(Endpoint):
    @extend_schema(responses=PreviewSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A preview's state and counts."""
        return Response(PreviewSerializer(access_preview(self.user, pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Discard a preview."""
        discard_preview(access_preview(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ChangesEndpoint(Endpoint):
    @extend_schema(parameters=[ChangeFilterSerializer], responses=ChangeSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """What the file would do to each sentence."""
        changes = access_preview(self.user, pk).changes.all()
        kind = self.query(ChangeFilterSerializer)["kind"]
        return self.listing(changes.filter(kind=kind) if kind else changes, ChangeSerializer)

    @extend_schema(request=ChoiceSerializer, responses=PreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take or leave changes. Conflicts are left unless you take them."""
        preview = access_preview(self.user, pk)
        choose_changes(preview, **self.body(ChoiceSerializer))
        return Response(PreviewSerializer(preview).data)


class ApplyEndpoint(Endpoint):
    @extend_schema(request=ApplySerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Save the chosen changes. A sentence that was edited after the preview is left alone."""
        preview = access_preview(self.user, pk)
        return queued(apply_preview(preview, self.user, **self.body(ApplySerializer)))
