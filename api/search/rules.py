"""Endpoints for the cascade of rules that runs after a project's parser."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project
from annotator.learning.actions.cascades import (
    add_rules,
    change_rule,
    delete_rule,
    request_learning,
)
from annotator.learning.models import CascadeRule, CascadeScore, RuleState
from annotator.learning.queries.cascades import KEEPER, Cascade, access_rule, cascade_scores
from api.base import Endpoint, whole_list
from api.downloads import text_file
from api.jobs.jobs import QueuedSerializer, queued


class RuleSerializer(serializers.ModelSerializer[CascadeRule]):
    state = serializers.CharField(help_text="active, off, suggested or rejected")

    class Meta:
        model = CascadeRule
        fields = ("id", "name", "text", "state", "stopped", "evidence")


class RulesTextSerializer(serializers.Serializer[Any]):
    rules = serializers.CharField(trim_whitespace=False, help_text="One or more Grew rules.")


class RuleChangeSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, trim_whitespace=False)
    state = serializers.RegexField(
        f"^({RuleState.ACTIVE}|{RuleState.OFF}|{RuleState.REJECTED})$",
        required=False,
        error_messages={"invalid": "Choose active, off or rejected."},
    )
    place = serializers.IntegerField(min_value=1, max_value=10**6, required=False)


class CascadeScoreSerializer(serializers.ModelSerializer[CascadeScore]):
    domain = serializers.CharField(source="domain.name")

    class Meta:
        model = CascadeScore
        fields = ("model", "split", "domain", "without_rules", "with_rules", "tallies")


class RulesEndpoint(Endpoint):
    @extend_schema(responses=RuleSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """In the order in which they run, with those that are off, suggested or rejected."""
        return self.listing(access_project(self.user, pk).rules.all(), RuleSerializer)

    @extend_schema(request=RulesTextSerializer, responses={201: RuleSerializer(many=True)})
    def post(self, request: Request, pk: int) -> Response:
        """Add rules at the end of the cascade."""
        project = access_project(self.user, pk, KEEPER)
        added = add_rules(project, self.body(RulesTextSerializer)["rules"])
        return whole_list(RuleSerializer(added, many=True).data, status.HTTP_201_CREATED)


class RuleEndpoint(Endpoint):
    @extend_schema(request=RuleChangeSerializer, responses=RuleSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Edit a rule, move it, turn it on or off, or accept or reject a suggestion."""
        rule = access_rule(self.user, pk)
        change_rule(rule, **self.body(RuleChangeSerializer))
        return Response(RuleSerializer(rule).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a rule. What people have saved stays as it is."""
        delete_rule(access_rule(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RulesFileEndpoint(Endpoint):
    @extend_schema(responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The cascade as a file for `treemend rewrite`."""
        texts = Cascade.of(access_project(self.user, pk)).texts
        return text_file("".join(f"{text}\n\n" for text in texts), "cascade.grs")


class ScoresEndpoint(Endpoint):
    @extend_schema(responses=CascadeScoreSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """On each dev and test set: scores with the cascade and without, and each rule's counts."""
        return self.listing(cascade_scores(access_project(self.user, pk)), CascadeScoreSerializer)


class LearnEndpoint(Endpoint):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Learn rules from the corrections so far. They wait as `suggested`."""
        return queued(request_learning(access_project(self.user, pk, KEEPER), self.user))
