"""Endpoints that link a project to a git repository, sync it and settle conflicts."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.nlp.treebank.writing import write_sentence
from annotator.publishing.actions.git.linking import (
    Link,
    link_repository,
    request_sync,
    settle_conflicts,
    unlink_repository,
)
from annotator.publishing.models import Repository, Schedule, SyncedSentence
from annotator.publishing.queries.repositories import (
    access_conflict,
    access_repository,
    conflicts_of,
    deploy_key_of,
)
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, queued


def _optional(help_text: str, **options: Any) -> serializers.CharField:
    options = {"max_length": 200, **options}
    return serializers.CharField(default="", allow_blank=True, help_text=help_text, **options)


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(max_length=500, help_text="HTTPS or SSH, or a path on the server.")
    branch = _optional("Without it, the repository's default branch.")
    side_branch = _optional("Commits go there instead, for a pull request.")
    every_minutes = serializers.ChoiceField(Schedule.choices, default=Schedule.NEVER.value)
    username = _optional("For HTTPS.", write_only=True)
    password = _optional(
        "Or a token. Without it, the stored one stays.", write_only=True, max_length=2000
    )


class RepositorySerializer(serializers.ModelSerializer[Repository]):
    every_minutes = serializers.IntegerField()
    notices = serializers.ListField(child=serializers.CharField())
    files = serializers.SerializerMethodField(help_text="The id of each path's corpus.")
    conflicts = serializers.SerializerMethodField()
    deploy_key = serializers.SerializerMethodField(help_text="For SSH: Treemend's public key.")

    class Meta:
        model = Repository
        fields = (
            "url",
            "branch",
            "side_branch",
            "every_minutes",
            "commit",
            "synced",
            "job",
            "notices",
            "files",
            "conflicts",
            "deploy_key",
        )

    def get_files(self, repository: Repository) -> dict[str, int]:
        return dict(repository.files.values_list("path", "corpus"))

    def get_conflicts(self, repository: Repository) -> int:
        return conflicts_of(repository).count()

    def get_deploy_key(self, repository: Repository) -> str:
        return deploy_key_of(repository)


class GitConflictSerializer(serializers.ModelSerializer[SyncedSentence]):
    reason = serializers.CharField(source="conflict")
    version = serializers.IntegerField(source="sentence.version")
    ours = serializers.SerializerMethodField()
    theirs = serializers.CharField(source="upstream", help_text="Empty if git has deleted it.")

    class Meta:
        model = SyncedSentence
        fields = ("id", "sentence", "version", "reason", "base", "ours", "theirs", "choice")

    def get_ours(self, conflict: SyncedSentence) -> str:
        return write_sentence(conflict.sentence.saved_tree)


class SettleSerializer(serializers.Serializer[Any]):
    side = serializers.RegexField("^(ours|theirs)$", help_text="ours or theirs.")
    version = serializers.IntegerField(default=None, help_text="The sentence's, as you saw it.")


class RepositoryEndpoint(Endpoint):
    @extend_schema(responses=RepositorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The link and its last sync. Credentials are never given back."""
        return Response(RepositorySerializer(access_repository(self.user, pk)).data)

    @extend_schema(request=LinkSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Link a repository or change the link, and import its CoNLL-U files."""
        project = access_project(self.user, pk, Role.MANAGER)
        return queued(link_repository(project, self.user, Link(**self.body(LinkSerializer))))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Unlink, and forget the credentials. The corpora stay."""
        unlink_repository(access_repository(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SyncEndpoint(Endpoint):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Pull, merge and push. The job's result counts sentences: pulled, pushed, conflicts."""
        return queued(request_sync(access_repository(self.user, pk, Role.MANAGER), self.user))


class ConflictsEndpoint(Endpoint):
    @extend_schema(responses=GitConflictSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The sentences that wait for a person."""
        return self.listing(conflicts_of(access_repository(self.user, pk)), GitConflictSerializer)

    @extend_schema(request=SettleSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Choose one side in every conflict."""
        repository = access_repository(self.user, pk, Role.MANAGER)
        side = self.body(SettleSerializer)["side"]
        return queued(settle_conflicts(repository, list(conflicts_of(repository)), self.user, side))


class ConflictEndpoint(Endpoint):
    @extend_schema(request=SettleSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Choose a side. Edits that do not clash are kept from both."""
        conflict = access_conflict(self.user, pk)
        fields = self.body(SettleSerializer)
        return queued(settle_conflicts(conflict.repository, [conflict], self.user, **fields))
