"""Endpoints that give an analysis's tables: whole, as CSV, or as a cell's sentences."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.nlp.analysis.table import find_table
from annotator.queries.analyses.analysis import Analysis, CellAddress
from api.analyses import (
    AnalysisSerializer,
    CellSerializer,
    SampleSerializer,
    TableKeySerializer,
    csv_response,
)
from api.base import Endpoint

_CHOICES = [
    OpenApiParameter("scheme", enum=["ud", "conllx"], description="ud leaves subtypes out."),
    OpenApiParameter("no_punct", bool),
    OpenApiParameter("people", many=True, description="For agreement: usernames."),
    OpenApiParameter("report", description="For an audit: relations, words, structure or tagger."),
]


class Tabled(Endpoint):
    def analysis(self, pk: int) -> Analysis:
        raise NotImplementedError


class Tables(Tabled):
    @extend_schema(parameters=_CHOICES, responses=AnalysisSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The tables. It takes the same query as its page, and every part is optional."""
        analysis = self.analysis(pk)
        tables = [table.to_json() for table in analysis.tables()]
        return Response(
            {"choices": analysis.chosen, "warning": analysis.warning(), "tables": tables}
        )


class Csv(Tabled):
    @extend_schema(
        parameters=[*_CHOICES, TableKeySerializer], responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        """One table, by its key."""
        analysis = self.analysis(pk)
        key = self.query(TableKeySerializer)["table"]
        return csv_response(find_table(analysis.tables(), key))


class Samples(Tabled):
    @extend_schema(parameters=[*_CHOICES, CellSerializer], responses=SampleSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The sentences behind one cell, those with differences first."""
        samples = self.analysis(pk).samples(CellAddress(**self.query(CellSerializer)))
        page = self.paginate_queryset(samples)
        return self.get_paginated_response(SampleSerializer(page, many=True).data)
