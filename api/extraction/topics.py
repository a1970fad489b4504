"""Endpoints for topics, and for marking sentences relevant to one."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.extraction.actions import delete_topic, mark_sentence, save_topic
from annotator.extraction.models import Topic
from annotator.extraction.queries.topics import access_topic
from api.base import MAX_ID, Endpoint


class TopicSerializer(serializers.ModelSerializer[Topic]):
    cut = serializers.IntegerField(min_value=1, max_value=MAX_ID, allow_null=True, required=False)
    left_out = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID),
        max_length=10_000,
        required=False,
        write_only=True,
        help_text="The corpora not to read.",
    )

    class Meta:
        model = Topic
        fields = ("id", "project", "name", "method", "cut", "left_out")
        read_only_fields = ("project",)

    def to_representation(self, topic: Topic) -> dict[str, Any]:
        left_out = [corpus.pk for corpus in topic.left_out.all()]
        return super().to_representation(topic) | {"left_out": left_out}


class MarkSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(min_value=1, max_value=MAX_ID)
    relevant = serializers.BooleanField(allow_null=True, help_text="Null takes the mark away.")


class TopicsEndpoint(Endpoint):
    @extend_schema(responses=TopicSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's topics of extraction."""
        topics = access_project(self.user, pk).topics.prefetch_related("left_out")
        return self.listing(topics, TopicSerializer)

    @extend_schema(request=TopicSerializer, responses={201: TopicSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Start a topic."""
        project = access_project(self.user, pk, Role.ANNOTATOR)
        topic = save_topic(Topic(project=project), **self.body(TopicSerializer))
        return Response(TopicSerializer(topic).data, status.HTTP_201_CREATED)


class TopicEndpoint(Endpoint):
    serializer_class = TopicSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One topic."""
        return Response(TopicSerializer(access_topic(self.user, pk)).data)

    def patch(self, request: Request, pk: int) -> Response:
        """Change its name, its corpora, its method of ranking or its cut."""
        topic = access_topic(self.user, pk, Role.ANNOTATOR)
        save_topic(topic, **self.body(TopicSerializer, partial=True))
        return Response(TopicSerializer(topic).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Delete it, with its marks, rules and verdicts."""
        delete_topic(access_topic(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class MarksEndpoint(Endpoint):
    @extend_schema(responses=MarkSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The sentences marked relevant or not."""
        marks = access_topic(self.user, pk).marks.values("sentence", "relevant")
        return self.listing(marks, MarkSerializer)

    @extend_schema(request=MarkSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Mark a sentence."""
        topic = access_topic(self.user, pk, Role.ANNOTATOR)
        mark_sentence(topic, self.user, **self.body(MarkSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)
