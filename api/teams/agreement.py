"""Endpoints for agreement among a project's annotators."""

from drf_spectacular.utils import OpenApiParameter, extend_schema

from annotator.accounts.queries import access_project
from annotator.teams.queries.agreement import TeamAgreement
from api.tables import SCORING_CHOICES, Csv, Samples, Tabled, Tables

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
