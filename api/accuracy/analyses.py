"""Endpoints for the accuracy analyses, the domain lab's, and the overview of all projects."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project
from annotator.accuracy.queries.catalogue import ANALYSES, open_analysis
from annotator.accuracy.queries.overview import overview_table, projects_to_oversee
from annotator.corpora.queries.analysis import Analysis
from api.base import Endpoint
from api.downloads import CSV_RESPONSE, csv_file
from api.tables import Csv, Samples, Tabled, Tables, TableSerializer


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


class OfProject(Tabled):
    def analysis(self, pk: int) -> Analysis:
        project = access_project(self.user, pk)
        return open_analysis(project, self.kwargs["name"], self.request.query_params)


@extend_schema(parameters=_parameters())
class TablesEndpoint(OfProject, Tables):
    pass


@extend_schema(parameters=_parameters())
class CsvEndpoint(OfProject, Csv):
    pass


@extend_schema(parameters=_parameters())
class SamplesEndpoint(OfProject, Samples):
    pass


class OverviewEndpoint(Endpoint):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request) -> Response:
        """Accuracy and effort in every project, for administrators."""
        return Response(overview_table(projects_to_oversee(self.user)).to_json())


class OverviewCsvEndpoint(Endpoint):
    @extend_schema(responses=CSV_RESPONSE)
    def get(self, request: Request) -> HttpResponse:
        """The overview as CSV."""
        return csv_file(overview_table(projects_to_oversee(self.user)))
