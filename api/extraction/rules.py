"""Endpoints for extraction rules and the word classes that they use."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.extraction.actions import delete_rule, delete_word_class, save_rule, save_word_class
from annotator.extraction.models import ExtractionRule, WordClass
from annotator.extraction.queries import topics
from annotator.extraction.queries.rows import preview_rule
from annotator.nlp.extraction.rules import MAX_CLASS_CHARACTERS, write_rule_book
from annotator.nlp.extraction.syntax import RuleError
from api.base import Endpoint
from api.downloads import TEXT_RESPONSE, text_file


class ExtractionRuleSerializer(serializers.ModelSerializer[ExtractionRule]):
    text = serializers.CharField(trim_whitespace=False)

    class Meta:
        model = ExtractionRule
        fields = ("id", "text", "category")


class RuleDraftSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(trim_whitespace=False)


class WordClassSerializer(serializers.ModelSerializer[WordClass]):
    words = serializers.CharField(max_length=MAX_CLASS_CHARACTERS // 2)
    replace = serializers.BooleanField(
        default=True, write_only=True, help_text="False refuses a name that is in use."
    )

    class Meta:
        model = WordClass
        fields = ("id", "name", "words", "replace")


class PointingEndpoint(Endpoint):
    def handle_exception(self, error: Exception) -> Response:
        """A faulty rule's answer also has the `offset` of the fault, in characters from 0."""
        response = super().handle_exception(error)
        if isinstance(error, RuleError):
            response.data["offset"] = error.offset
        return response


class ExtractionRulesEndpoint(PointingEndpoint):
    @extend_schema(responses=ExtractionRuleSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A topic's rules."""
        rules = topics.access_topic(self.user, pk).rules.all()
        return self.listing(rules, ExtractionRuleSerializer)

    @extend_schema(request=ExtractionRuleSerializer, responses={201: ExtractionRuleSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a rule: TaLTaC phrases, or a tree pattern."""
        topic = topics.access_topic(self.user, pk, Role.ANNOTATOR)
        rule = save_rule(ExtractionRule(topic=topic), **self.body(ExtractionRuleSerializer))
        return Response(ExtractionRuleSerializer(rule).data, status.HTTP_201_CREATED)


class ExtractionRuleEndpoint(PointingEndpoint):
    serializer_class = ExtractionRuleSerializer

    def patch(self, request: Request, pk: int) -> Response:
        """Change a rule. Verdicts hold for the rows that it still finds."""
        rule = topics.access_extraction_rule(self.user, pk, Role.ANNOTATOR)
        save_rule(rule, **self.body(ExtractionRuleSerializer, partial=True))
        return Response(ExtractionRuleSerializer(rule).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Delete a rule, with the verdicts on its rows."""
        delete_rule(topics.access_extraction_rule(self.user, pk, Role.ANNOTATOR))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RulePreviewEndpoint(PointingEndpoint):
    @extend_schema(request=RuleDraftSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, pk: int) -> Response:
        """Try a rule without keeping it: `{count, sentences, lines, captures}`."""
        topic = topics.access_topic(self.user, pk)
        return Response(asdict(preview_rule(topic, **self.body(RuleDraftSerializer))))


class RuleFileEndpoint(Endpoint):
    @extend_schema(responses=TEXT_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The rules and word classes, as a file for `treemend extract`."""
        topic = topics.access_topic(self.user, pk)
        text = "".join(write_rule_book(topics.rule_book(topic)))
        return text_file(text, f"{slugify(topic.name, True)}-rules.txt")


class WordClassesEndpoint(Endpoint):
    @extend_schema(responses=WordClassSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The classes that CATSEM can name."""
        return self.listing(access_project(self.user, pk).word_classes.all(), WordClassSerializer)

    @extend_schema(request=WordClassSerializer, responses=WordClassSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Add a class, or replace the words of the one with this name."""
        project = access_project(self.user, pk, Role.ANNOTATOR)
        saved = save_word_class(project, **self.body(WordClassSerializer))
        return Response(WordClassSerializer(saved).data)


class WordClassEndpoint(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete a class that no rule uses."""
        delete_word_class(topics.access_word_class(self.user, pk, Role.ANNOTATOR))
        return Response(status=status.HTTP_204_NO_CONTENT)
