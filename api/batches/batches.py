"""Endpoints that preview, apply and revert a batch of changes."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.batches.actions.batches import apply_batch, discard_batch, revert_batch, tick
from annotator.batches.models import Batch, BatchChange, ChangeState
from annotator.batches.queries.batches import access_batch, batches_of, change_counts, changes_of
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.treebank.writing import write_sentence
from annotator.search.actions.rewriting import propose_rules
from annotator.search.queries.search import Scope
from api.base import Endpoint
from api.search.search import ScopeSerializer


class RewriteSerializer(ScopeSerializer):
    rules = serializers.CharField(trim_whitespace=False, help_text="One or more Grew rules.")
    other_than = serializers.IntegerField(default=None, help_text="A sentence to leave out.")
    key1 = serializers.CharField(required=False, help_text="A key to cluster by, as in a search.")
    value1 = serializers.CharField(required=False, help_text="Only this cluster is rewritten.")
    key2 = serializers.CharField(required=False)
    value2 = serializers.CharField(required=False)


class BatchSerializer(serializers.ModelSerializer[Batch]):
    author = serializers.CharField(source="author.username")
    state = serializers.CharField(help_text="preparing, preview, applied or reverted")
    origin = serializers.CharField(help_text="file, workbook or git; empty for rules and tools")
    job = serializers.SerializerMethodField(help_text="Wait for it, unless it is null.")
    counts = serializers.SerializerMethodField(help_text="Of its changes, by state.")

    class Meta:
        model = Batch
        fields = ("id", "title", "origin", "rules", "author", "state", "job", "counts", "created")

    def get_job(self, batch: Batch) -> int | None:
        return batch.job_id if batch.is_busy else None

    def get_counts(self, batch: Batch) -> dict[str, int]:
        return change_counts(batch)


class BatchChangeSerializer(serializers.ModelSerializer[BatchChange]):
    kind = serializers.CharField(help_text=", ".join(Kind))
    state = serializers.CharField(help_text=", ".join(ChangeState.values))
    before = serializers.SerializerMethodField()
    after = serializers.SerializerMethodField()

    class Meta:
        model = BatchChange
        fields: tuple[str, ...] = (
            "id",
            "sentence",
            "kind",
            "reason",
            "marked",
            "ticked",
            "state",
            "note",
            "before",
            "after",
        )

    def get_before(self, change: BatchChange) -> str:
        had_tree = change.has_trees and change.kind != Kind.ADDED
        return write_sentence(change.trees[0]) if had_tree else ""

    def get_after(self, change: BatchChange) -> str:
        return write_sentence(change.trees[1]) if change.has_trees else ""


class KindSerializer(serializers.Serializer[Any]):
    kind = serializers.RegexField(f"^({'|'.join(Kind)})$", default="")


class ApplySerializer(serializers.Serializer[Any]):
    approve = serializers.BooleanField(
        default=False, help_text="Also approve the sentences that a file changes."
    )


class TickSerializer(KindSerializer):
    ticked = serializers.BooleanField()
    changes = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=5000,
        required=False,
        help_text="Without it, all of them, or all of one kind.",
    )


class BatchesEndpoint(Endpoint):
    @extend_schema(responses=BatchSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Newest first."""
        return self.listing(batches_of(access_project(self.user, pk)), BatchSerializer)

    @extend_schema(request=RewriteSerializer, responses={201: BatchSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Preview what rules would change. No sentence changes yet."""
        project = access_project(self.user, pk, Role.ANNOTATOR)
        fields = self.body(RewriteSerializer)
        batch = propose_rules(project, self.user, fields["rules"], Scope.from_fields(fields))
        return Response(BatchSerializer(batch).data, status.HTTP_201_CREATED)


class BatchEndpoint(Endpoint):
    @extend_schema(responses=BatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A batch's state, and how many of its changes are in each state."""
        return Response(BatchSerializer(access_batch(self.user, pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Discard a preview."""
        discard_batch(access_batch(self.user, pk, to_change=True))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ChangesEndpoint(Endpoint):
    @extend_schema(responses=BatchChangeSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Each change, as the tree before it and after it."""
        return self.listing(changes_of(access_batch(self.user, pk)), BatchChangeSerializer)


class TickEndpoint(Endpoint):
    @extend_schema(request=TickSerializer, responses=BatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Tick or untick changes."""
        batch = access_batch(self.user, pk, to_change=True)
        tick(batch, **self.body(TickSerializer))
        return Response(BatchSerializer(batch).data)


class ApplyEndpoint(Endpoint):
    @extend_schema(request=ApplySerializer, responses=BatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Save the ticked changes. A sentence that has changed since the preview is skipped."""
        batch = access_batch(self.user, pk, to_change=True)
        apply_batch(batch, self.user, **self.body(ApplySerializer))
        return Response(BatchSerializer(batch).data)


class RevertEndpoint(Endpoint):
    @extend_schema(request=None, responses=BatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Undo the batch's own changes, and keep every newer edit."""
        batch = access_batch(self.user, pk, to_change=True)
        revert_batch(batch, self.user)
        return Response(BatchSerializer(batch).data)
