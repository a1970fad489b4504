"""Endpoints for agreement among a project's annotators."""

from drf_spectacular.utils import OpenApiParameter, extend_schema

from annotator.queries.access import access_project
from annotator.queries.agreement import TeamAgreement
from api.tabled import SCORING_CHOICES, Csv, Samples, Tabled, Tables

_CHOICES = [*SCORING_CHOICES, OpenApiParameter("people", many=True, description="Usernames.")]


class OfTeam(Tabled):
    def analysis(self, pk: int) -> TeamAgreement:
        return TeamAgreement(access_project(self.user, pk), self.user, self.request.query_params)


@extend_schema(parameters=_CHOICES)
class AgreementEndpoint(OfTeam, Tables):
    pass


@extend_schema(parameters=_CHOICES)
class AgreementCsvEndpoint(OfTeam, Csv):
    pass


@extend_schema(parameters=_CHOICES)
class AgreementSamplesEndpoint(OfTeam, Samples):
    pass
