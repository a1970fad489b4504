"""Endpoints for any analysis: its tables, one of them as CSV, and the sentences behind a cell."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.nlp.analysis.table import Table, find_table
from annotator.nlp.analysis.table_text import to_csv
from annotator.nlp.treebank.writing import write_sentence
from annotator.queries.access import access_project
from annotator.queries.analyses.analysis import Analysis, CellAddress, Sample
from annotator.queries.analyses.catalogue import ANALYSES, open_analysis
from annotator.queries.analyses.overview import overview_table, projects_to_oversee
from api.base import Endpoint

_CSV = {(200, "text/csv"): OpenApiTypes.STR}


def _parameters() -> list[OpenApiParameter]:
    """Every analysis's choices, each with the analyses that take it."""
    takers: dict[str, list[str]] = {}
    for name, analysis in ANALYSES.items():
        for field in analysis.base_fields:
            takers.setdefault(field, []).append(name)
    return [
        OpenApiParameter("name", location=OpenApiParameter.PATH, enum=list(ANALYSES)),
        *(
            OpenApiParameter(f, description=f"For {', '.join(names)}.")
            for f, names in takers.items()
        ),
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


class AnalysisEndpoint(Endpoint):
    def analysis(self, pk: int, name: str) -> Analysis:
        return open_analysis(access_project(self.user, pk), name, self.request.query_params)


class TablesEndpoint(AnalysisEndpoint):
    @extend_schema(parameters=_parameters(), responses=AnalysisSerializer)
    def get(self, request: Request, pk: int, name: str) -> Response:
        """An analysis's tables. It takes the same query as its page, and every part is optional."""
        analysis = self.analysis(pk, name)
        tables = [table.to_json() for table in analysis.tables()]
        return Response(
            {"choices": analysis.chosen, "warning": analysis.warning(), "tables": tables}
        )


class CsvEndpoint(AnalysisEndpoint):
    @extend_schema(parameters=[*_parameters(), TableKeySerializer], responses=_CSV)
    def get(self, request: Request, pk: int, name: str) -> HttpResponse:
        """One table, by its key."""
        analysis = self.analysis(pk, name)
        key = self.query(TableKeySerializer)["table"]
        return csv_response(find_table(analysis.tables(), key))


class SamplesEndpoint(AnalysisEndpoint):
    @extend_schema(
        parameters=[*_parameters(), CellSerializer], responses=SampleSerializer(many=True)
    )
    def get(self, request: Request, pk: int, name: str) -> Response:
        """The sentences behind one cell, those with errors first."""
        analysis = self.analysis(pk, name)
        page = self.paginate_queryset(analysis.samples(CellAddress(**self.query(CellSerializer))))
        return self.get_paginated_response(SampleSerializer(page, many=True).data)


class OverviewEndpoint(Endpoint):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request) -> Response:
        """Accuracy and effort in every project, for administrators."""
        return Response(overview_table(projects_to_oversee(self.user)).to_json())


class OverviewCsvEndpoint(Endpoint):
    @extend_schema(responses=_CSV)
    def get(self, request: Request) -> HttpResponse:
        """The overview as CSV."""
        return csv_response(overview_table(projects_to_oversee(self.user)))


def attachment(text: str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=f"{content_type}; charset=utf-8", headers=headers)


def csv_response(table: Table) -> HttpResponse:
    """Excel reads UTF-8 only after a byte-order mark."""
    return attachment("\ufeff" + to_csv(table), "text/csv", f"{slugify(table.key)}.csv")
