"""Endpoints for a topic's query and ranking, and for exploring the sentences that it retrieves."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.extraction.actions import choose_term
from annotator.extraction.queries.exploring import MOST_LISTED, Exploration
from annotator.extraction.queries.retrieving import Ranking
from annotator.extraction.queries.topics import access_topic
from annotator.nlp.extraction.contexts import POSITIONS
from api.base import Endpoint, whole_list


class TermChoiceSerializer(serializers.Serializer[Any]):
    term = serializers.CharField(max_length=100)
    in_query = serializers.BooleanField(allow_null=True, help_text="Null leaves it to the marks.")


class ExplorationSerializer(serializers.Serializer[Any]):
    every_word = serializers.BooleanField(default=False, help_text="Function words too.")


class PairsSerializer(ExplorationSerializer):
    by_association = serializers.BooleanField(default=False, help_text="Otherwise by count.")


class PivotSerializer(ExplorationSerializer):
    pivot = serializers.CharField()


class ConcordanceSerializer(ExplorationSerializer):
    term = serializers.ListField(child=serializers.CharField(), min_length=2)
    position = serializers.ChoiceField(
        POSITIONS, default=None, help_text="Of the second term, from the first."
    )
    sequence = serializers.BooleanField(default=False, help_text="The terms are a listed sequence.")


class TermsEndpoint(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """A list of `{term, count, total, specificity, in_query, chosen}`, the query's first."""
        page = self.paginate_queryset(Ranking(access_topic(self.user, pk)).terms) or []
        return self.get_paginated_response([asdict(term) for term in page])

    @extend_schema(request=TermChoiceSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Put a term into the query, or take it out."""
        choose_term(access_topic(self.user, pk, Role.ANNOTATOR), **self.body(TermChoiceSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RankingEndpoint(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """A list of `{rank, score, retrieved, relevant, source}`, with `cut` and `quality`."""
        ranking = Ranking(access_topic(self.user, pk))
        page = self.paginate_queryset(range(len(ranking.order))) or []
        response = self.get_paginated_response([asdict(row) for row in ranking.rows(page)])
        response.data |= {"cut": ranking.cut, "quality": [asdict(each) for each in ranking.quality]}
        return response


class ExplorationEndpoint(Endpoint):
    def explore(
        self, pk: int, serializer: type[ExplorationSerializer]
    ) -> tuple[Exploration, dict[str, Any]]:
        topic, choices = access_topic(self.user, pk), self.query(serializer)
        return Exploration(topic, every_word=choices.pop("every_word")), choices


class CooccurrencesEndpoint(ExplorationEndpoint):
    @extend_schema(parameters=[PairsSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The strongest `pairs` in the retrieved sentences, and the `matrix` of their `terms`."""
        exploration, choices = self.explore(pk, PairsSerializer)
        pairs = exploration.contexts.strongest_pairs(MOST_LISTED, **choices)
        terms = exploration.matrix_terms(**choices)
        matrix = [[asdict(pair) for pair in row] for row in exploration.contexts.matrix(terms)]
        return Response({"pairs": map(asdict, pairs), "terms": terms, "matrix": matrix})


class CollocationsEndpoint(ExplorationEndpoint):
    @extend_schema(parameters=[PivotSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """A list of `{term, counts}`: how often it stands at each of `positions` from the pivot."""
        exploration, choices = self.explore(pk, PivotSerializer)
        collocates = exploration.contexts.collocates(choices["pivot"], MOST_LISTED)
        return whole_list(map(asdict, collocates), positions=POSITIONS)


class SequencesEndpoint(ExplorationEndpoint):
    @extend_schema(parameters=[ExplorationSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """Poly-co-occurrences, as a list of `{terms, count}`."""
        sequences = self.explore(pk, ExplorationSerializer)[0].sequences()
        results = [{"terms": each.terms, "count": len(each.places)} for each in sequences]
        return whole_list(results)


class ConcordanceEndpoint(ExplorationEndpoint):
    @extend_schema(parameters=[ConcordanceSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """`{count, lines, rule}`: where the terms meet, and a draft of a rule that finds them."""
        exploration, choices = self.explore(pk, ConcordanceSerializer)
        return Response(asdict(exploration.concordance(choices.pop("term"), **choices)))
