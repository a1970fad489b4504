"""Endpoints for agreement among a project's annotators."""

from annotator.queries.access import access_project
from annotator.queries.agreement import TeamAgreement
from api.tabled import Csv, Samples, Tabled, Tables


class OfTeam(Tabled):
    def analysis(self, pk: int) -> TeamAgreement:
        return TeamAgreement(access_project(self.user, pk), self.user, self.request.query_params)


class AgreementEndpoint(OfTeam, Tables):
    pass


class AgreementCsvEndpoint(OfTeam, Csv):
    pass


class AgreementSamplesEndpoint(OfTeam, Samples):
    pass
