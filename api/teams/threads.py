"""Endpoints for threads on a sentence or an arc."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.corpora.queries.access import access_sentence
from annotator.teams.actions.threads import delete_comment, reply, resolve_thread, start_thread
from annotator.teams.models import Comment, Thread
from annotator.teams.queries.threads import (
    access_comment,
    access_thread,
    may_delete,
    visible_threads,
)
from api.base import Endpoint


class CommentSerializer(serializers.ModelSerializer[Comment]):
    author = serializers.CharField(source="author.username", read_only=True)

    can_delete = serializers.SerializerMethodField()

    class Meta:
        model = Comment
        fields = ("id", "author", "text", "created", "can_delete")

    def get_can_delete(self, comment: Comment) -> bool:
        return may_delete(comment, self.context["request"].user)


class ThreadSerializer(serializers.ModelSerializer[Thread]):
    text = serializers.CharField(max_length=5000, write_only=True)
    comments = CommentSerializer(many=True, read_only=True)

    class Meta:
        model = Thread
        fields = ("id", "word", "form", "is_flag", "resolved", "text", "comments")
        read_only_fields = ("resolved",)


class ResolveSerializer(serializers.Serializer[Any]):
    resolved = serializers.BooleanField()


class ThreadsEndpoint(Endpoint):
    @extend_schema(responses=ThreadSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A sentence's threads. In double annotation, only your own until all have finished."""
        sentence = access_sentence(self.user, pk)
        threads = visible_threads(sentence.project, self.user).filter(sentence=sentence)
        return self.listing(threads.prefetch_related("sentence__project"), ThreadSerializer)

    @extend_schema(request=ThreadSerializer, responses={201: ThreadSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Start a thread on the sentence, or on one word's arc. A flag waits for a reviewer."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        thread = start_thread(sentence, self.user, **self.body(ThreadSerializer))
        return Response(
            ThreadSerializer(thread, context={"request": request}).data, status.HTTP_201_CREATED
        )


class ThreadEndpoint(Endpoint):
    @extend_schema(request=CommentSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Answer in a thread, which opens it again if it was resolved."""
        reply(
            access_thread(self.user, pk, Role.ANNOTATOR), self.user, **self.body(CommentSerializer)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=ResolveSerializer, responses={204: None})
    def patch(self, request: Request, pk: int) -> Response:
        """Resolve a thread, or open it again."""
        resolve_thread(access_thread(self.user, pk, Role.ANNOTATOR), **self.body(ResolveSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class CommentEndpoint(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete your own comment or, as a manager, anyone's. A thread goes with its last one."""
        delete_comment(access_comment(self.user, pk, Role.ANNOTATOR), self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)
