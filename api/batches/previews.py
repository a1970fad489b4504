"""Endpoints that update a corpus from a file. A preview is a batch, with its changes by kind."""

from dataclasses import asdict
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.batches.actions.batches import apply_batch, discard_batch, tick
from annotator.batches.actions.file_updates import start_file_update
from annotator.batches.models import STANDING, Batch, BatchChange, BatchState, ChangeState
from annotator.batches.queries.batches import access_batch, changes_of, counts_by_kind
from annotator.corpora.queries.access import access_corpus
from api.base import Endpoint
from api.batches.batches import ApplySerializer, BatchChangeSerializer, KindSerializer
from api.jobs.jobs import QueuedSerializer, StartedSerializer, queued, started


class FileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)


FILE_SCHEMA: dict[str, Any] = {
    "request": {"multipart/form-data": FileSerializer},
    "responses": {202: StartedSerializer},
}


class PreviewSerializer(serializers.ModelSerializer[Batch]):
    file_name = serializers.CharField(source="title")
    state = serializers.SerializerMethodField(
        help_text="reading, ready, applying, applied or reverted."
    )
    changes = serializers.SerializerMethodField(help_text="Counts, by kind.")

    class Meta:
        model = Batch
        fields = ("id", "corpus", "file_name", "state", "job", "unchanged", "changes")

    def get_state(self, batch: Batch) -> str:
        names: dict[str, str] = {BatchState.PREPARING: "reading", BatchState.PREVIEW: "ready"}
        is_applying = batch.state == BatchState.APPLIED and batch.is_busy
        return "applying" if is_applying else names.get(batch.state, batch.state)

    def get_changes(self, batch: Batch) -> dict[str, dict[str, int]]:
        kinds = [asdict(each) for each in counts_by_kind(batch)]
        return {counts.pop("kind"): counts for counts in kinds}


class ChangeSerializer(BatchChangeSerializer):
    conllu = serializers.SerializerMethodField("get_after")
    outcome = serializers.SerializerMethodField(help_text="waiting, chosen, saved or overtaken.")

    class Meta(BatchChangeSerializer.Meta):
        fields = (*BatchChangeSerializer.Meta.fields, "conllu", "outcome")

    def get_outcome(self, change: BatchChange) -> str:
        if change.state in STANDING:
            return "saved"
        if change.state == ChangeState.SKIPPED:
            return "overtaken"
        return "chosen" if change.state == ChangeState.PROPOSED and change.ticked else "waiting"


class ChoiceSerializer(KindSerializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=1000,
        default=list,
        help_text="Of changes. Give these, or a kind.",
    )
    take = serializers.BooleanField()


class ReviseEndpoint(Endpoint):
    @extend_schema(**FILE_SCHEMA)
    def post(self, request: Request, pk: int) -> Response:
        """Preview an edited copy of the corpus's file. `id` names the preview, which is a batch."""
        corpus = access_corpus(self.user, pk, Role.MANAGER)
        return started(start_file_update(corpus, self.user, **self.body(FileSerializer)))


class OfPreview(Endpoint):
    def preview(self, pk: int) -> Batch:
        batch = access_batch(self.user, pk, to_change=True)
        if not batch.origin:
            raise Http404
        return batch


class PreviewEndpoint(OfPreview):
    @extend_schema(responses=PreviewSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A preview's state and counts."""
        return Response(PreviewSerializer(self.preview(pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Discard a preview."""
        discard_batch(self.preview(pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ChangesEndpoint(OfPreview):
    @extend_schema(parameters=[KindSerializer], responses=ChangeSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """What the file would do to each sentence."""
        changes, kind = changes_of(self.preview(pk)), self.query(KindSerializer)["kind"]
        return self.listing(changes.filter(kind=kind) if kind else changes, ChangeSerializer)

    @extend_schema(request=ChoiceSerializer, responses=PreviewSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take or leave changes. Conflicts are left unless you take them."""
        batch, choice = self.preview(pk), self.body(ChoiceSerializer)
        tick(batch, choice["take"], None if choice["kind"] else choice["ids"], choice["kind"])
        return Response(PreviewSerializer(batch).data)


class ApplyEndpoint(OfPreview):
    @extend_schema(request=ApplySerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Save the chosen changes. A sentence that was edited after the preview is left alone."""
        batch = self.preview(pk)
        apply_batch(batch, self.user, as_job=True, **self.body(ApplySerializer))
        assert batch.job
        return queued(batch.job)
