"""Endpoints for a team: members, assignments, review and adjudication."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.actions.members import set_member
from annotator.accounts.models import Membership, Role, User
from annotator.accounts.queries import access_project
from annotator.corpora.actions.doubles import adjudicate
from annotator.corpora.queries.access import access_corpus, access_sentence
from annotator.corpora.queries.annotations import finished_annotations, may_compare
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.adjudication import disagreements
from annotator.teams.actions.assigning import assign_sentences
from annotator.teams.actions.reviewing import review
from api.base import Endpoint
from api.corpora.sentence_serializers import StateSerializer, number_field, state_of

_ROLES = {role.name.lower(): role for role in Role}


def _username() -> serializers.SlugRelatedField[User]:
    return serializers.SlugRelatedField("username", queryset=User.objects.filter(is_active=True))


class MemberSerializer(serializers.Serializer[Any]):
    user = _username()
    role = serializers.ChoiceField(list(_ROLES), allow_null=True, help_text="Null takes them out.")

    def to_representation(self, membership: Membership) -> dict[str, str]:
        return {"user": membership.user.username, "role": Role(membership.role).name.lower()}


class AssignSerializer(serializers.Serializer[Any]):
    user = _username()
    count = serializers.IntegerField(min_value=1, max_value=10_000)
    corpus = number_field(default=None, allow_null=True)


class ReviewSerializer(serializers.Serializer[Any]):
    version = number_field()
    accept = serializers.BooleanField(default=True, help_text="False sends it back as a draft.")
    reason = serializers.CharField(
        default="", allow_blank=True, max_length=5000, help_text="A comment for the annotator."
    )


class PicksSerializer(serializers.Serializer[Any]):
    version = number_field()
    annotations = serializers.ListField(child=number_field(), help_text="Their ids, as given.")
    picks = serializers.ListField(
        child=number_field(), help_text="An index into those for each disagreement."
    )
    approve = serializers.BooleanField(default=True, help_text="False leaves a draft to finish.")


class MembersEndpoint(Endpoint):
    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's members."""
        members = access_project(self.user, pk).memberships.select_related("user")
        return self.listing(members.order_by("pk"), MemberSerializer)

    @extend_schema(request=MemberSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Add a member, change their role, or take them out. Their work stays."""
        project = access_project(self.user, pk, Role.MANAGER)
        values = self.body(MemberSerializer)
        set_member(project, values["user"], _ROLES.get(values["role"]))
        return Response(status=status.HTTP_204_NO_CONTENT)


class AssignEndpoint(Endpoint):
    @extend_schema(request=AssignSerializer, responses=dict)
    def post(self, request: Request, pk: int) -> Response:
        """Assign someone new sentences. `assigned` says how many were free."""
        project = access_project(self.user, pk, Role.MANAGER)
        values = self.body(AssignSerializer)
        corpus = access_corpus(self.user, values["corpus"]) if values["corpus"] else None
        return Response(
            {"assigned": assign_sentences(project, values["user"], values["count"], corpus)}
        )


class ReviewEndpoint(Endpoint):
    @extend_schema(request=ReviewSerializer, responses=StateSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Accept an approved tree, or send it back."""
        sentence = access_sentence(self.user, pk, Role.REVIEWER)
        review(sentence, self.user, **self.body(ReviewSerializer))
        return Response(state_of(sentence, self.user))


class AdjudicationEndpoint(Endpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, pk: int) -> Response:
        """The annotators' trees and where they differ, once all have finished."""
        sentence = access_sentence(self.user, pk, Role.REVIEWER)
        if not may_compare(sentence, self.user):
            raise InputError("The trees can be compared once everyone annotating it has finished.")
        finished = finished_annotations(sentence)
        return Response(
            {
                "version": sentence.version,
                "adjudicated": not sentence.is_double,
                "annotations": [
                    {"id": each.pk, "author": each.author.username, "conllu": each.conllu}
                    for each in finished
                ],
                "disagreements": [
                    asdict(point) for point in disagreements([each.tree for each in finished])
                ],
            }
        )

    @extend_schema(request=PicksSerializer, responses=StateSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Settle every disagreement. The result is reviewed, and trains."""
        sentence = access_sentence(self.user, pk, Role.REVIEWER)
        adjudicate(sentence, self.user, **self.body(PicksSerializer))
        return Response(state_of(sentence, self.user))
