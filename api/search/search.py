"""Endpoints that search a project's trees, and list its words and relations."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotator.accounts.queries import access_project
from annotator.corpora.models import Split
from annotator.nlp.errors import InputError
from annotator.nlp.search.clustering import cluster_table
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.writing import write_sentence
from annotator.search.queries.exporting import concordance, matching_sentences
from annotator.search.queries.lexicon import lexicon, lexicon_table, relation_table
from annotator.search.queries.search import STATUS_CHOICES, Result, Search, Totals
from api.base import Endpoint
from api.downloads import csv_file, streamed_file


def _optional(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, help_text=help_text)


class ScopeSerializer(serializers.Serializer[Any]):
    corpus = serializers.IntegerField(default=None, allow_null=True)
    status = serializers.ChoiceField(STATUS_CHOICES, default="", allow_blank=True)
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)


class SearchSerializer(ScopeSerializer):
    q = serializers.CharField(help_text="A Grew request, or plain words.")
    key1 = _optional("A key to cluster by, such as `X.upos`.")
    value1 = _optional("Only the matches with this value of `key1`.")
    key2 = _optional("A second key.")
    value2 = _optional("Only the matches with this value of `key2`.")
    other_than = serializers.IntegerField(default=None, help_text="A sentence to leave out.")


class SearchPageSerializer(SearchSerializer):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=1000, default=50)


class SearchExportSerializer(SearchSerializer):
    to = serializers.ChoiceField(["conllu", "concordance", "clusters"], default="conllu")


class MatchSerializer(serializers.Serializer[Result]):
    sentence = serializers.IntegerField(source="sentence.pk")
    sent_id = serializers.CharField(source="sentence.sent_id")
    nodes = serializers.DictField(source="hit.nodes", help_text="A word's ID for each name.")
    conllu = serializers.SerializerMethodField()

    def get_conllu(self, result: Result) -> str:
        return write_sentence(result.tree)


class MatchesSerializer(serializers.Serializer[Any]):
    results = MatchSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class TotalsSerializer(serializers.Serializer[Totals]):
    matches = serializers.IntegerField()
    sentences = serializers.IntegerField()
    searched = serializers.IntegerField(help_text="Sentences.")
    clusters = serializers.SerializerMethodField(help_text="`{values, count}`, largest first.")
    absent_features = serializers.ListField(help_text="Names that no word has.")

    def get_clusters(self, totals: Totals) -> list[dict[str, Any]]:
        return [{"values": values, "count": n} for values, n in totals.clusters.most_common()]


class TableFileSerializer(serializers.Serializer[Any]):
    csv = serializers.BooleanField(default=False)


class LexiconSerializer(TableFileSerializer):
    start = _optional("The first letters of a form or a lemma.")
    ambiguous = serializers.BooleanField(default=False)


class RelationSerializer(TableFileSerializer):
    relation = _optional("Without one, all relations together.")


class SearchEndpoint(Endpoint):
    @extend_schema(parameters=[SearchPageSerializer], responses=MatchesSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A page of matches, in file order."""
        project, fields = access_project(self.user, pk), self.query(SearchPageSerializer)
        page, size = fields["page"], fields["page_size"]
        found = Search.from_fields(project, fields).page((page - 1) * size, size + 1)
        following = replace_query_param(request.build_absolute_uri(), "page", page + 1)
        answer = {"results": found[:size], "next": following if len(found) > size else None}
        return Response(MatchesSerializer(answer).data)


class CountEndpoint(Endpoint):
    @extend_schema(parameters=[SearchSerializer], responses=TotalsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How many matches there are, in all and in each cluster."""
        search = Search.from_fields(access_project(self.user, pk), self.query(SearchSerializer))
        return Response(TotalsSerializer(search.totals()).data)


class ExportEndpoint(Endpoint):
    @extend_schema(parameters=[SearchExportSerializer], responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """The matching sentences as CoNLL-U, or the concordance or the clusters as CSV."""
        project, fields = access_project(self.user, pk), self.query(SearchExportSerializer)
        search = Search.from_fields(project, fields)
        if fields["to"] == "concordance":
            return csv_file(concordance(search))
        if fields["to"] == "clusters":
            if not search.keys:
                raise InputError("Give key1 to cluster by, such as X.upos.")
            return csv_file(cluster_table(search.totals().clusters, search.keys))
        return streamed_file(matching_sentences(search), "matches.conllu")


class LexiconEndpoint(Endpoint):
    @extend_schema(parameters=[LexiconSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A table of the approved data's lemmas, tags and forms, with their counts."""
        project, fields = access_project(self.user, pk), self.query(LexiconSerializer)
        entries = lexicon(project, fields["start"], ambiguous=fields["ambiguous"])
        return _table(lexicon_table(entries), fields)


class RelationsEndpoint(Endpoint):
    @extend_schema(parameters=[RelationSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A table of the approved arcs, by the head's tag and the dependent's."""
        project, fields = access_project(self.user, pk), self.query(RelationSerializer)
        return _table(relation_table(project, fields["relation"]), fields)


def _table(table: Table, fields: dict[str, Any]) -> HttpResponse:
    return csv_file(table) if fields["csv"] else Response(table.to_json())
