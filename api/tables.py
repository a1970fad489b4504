"""Endpoints that give any analysis's tables: whole, as CSV, or as a cell's sentences."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpora.queries.analysis import Analysis, CellAddress, Sample
from annotator.nlp.tables.table import find_table
from annotator.nlp.treebank.writing import write_sentence
from api.base import Endpoint
from api.downloads import CSV_RESPONSE, csv_file

SCORING_CHOICES = [
    OpenApiParameter("scheme", enum=["ud", "conllx"], description="ud leaves subtypes out."),
    OpenApiParameter("no_punct", bool),
]


class TableSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField()
    heading = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each has a `label`, `values` by column, and perhaps `intervals`.",
    )


class AnalysisSerializer(serializers.Serializer[Any]):
    choices = serializers.DictField(help_text="Those in force, defaults included.")
    warning = serializers.CharField()
    tables = TableSerializer(many=True)


class TableKeySerializer(serializers.Serializer[Any]):
    table = serializers.CharField(trim_whitespace=False)


class CellSerializer(TableKeySerializer):
    row = serializers.CharField(trim_whitespace=False)
    column = serializers.CharField(trim_whitespace=False)


class SampleSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField()
    words = serializers.ListField(source="word_ids", child=serializers.IntegerField())
    wrong = serializers.BooleanField(help_text="Whether those words are errors.")
    gold = serializers.SerializerMethodField()
    parses = serializers.SerializerMethodField()

    def get_gold(self, sample: Sample) -> str:
        return write_sentence(sample.gold)

    def get_parses(self, sample: Sample) -> list[dict[str, str]]:
        return [{"name": name, "conllu": write_sentence(tree)} for name, tree in sample.parses]


class Tabled(Endpoint):
    def analysis(self, pk: int) -> Analysis:
        raise NotImplementedError


class Tables(Tabled):
    @extend_schema(responses=AnalysisSerializer)
    def get(self, request: Request, pk: int, **_: str) -> Response:
        """The tables. It takes the same query as its page, and every part is optional."""
        analysis = self.analysis(pk)
        tables = [table.to_json() for table in analysis.tables()]
        return Response(
            {"choices": analysis.chosen, "warning": analysis.warning(), "tables": tables}
        )


class Csv(Tabled):
    @extend_schema(parameters=[TableKeySerializer], responses=CSV_RESPONSE)
    def get(self, request: Request, pk: int, **_: str) -> HttpResponse:
        """One table, by its key."""
        analysis = self.analysis(pk)
        return csv_file(find_table(analysis.tables(), self.query(TableKeySerializer)["table"]))


class Samples(Tabled):
    @extend_schema(parameters=[CellSerializer], responses=SampleSerializer(many=True))
    def get(self, request: Request, pk: int, **_: str) -> Response:
        """The sentences behind one cell, those with errors or differences first."""
        samples = self.analysis(pk).samples(CellAddress(**self.query(CellSerializer)))
        return self.listing(samples, SampleSerializer)
