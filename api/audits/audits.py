"""Endpoints for audits: the draw, the sample, its workbook and the estimate."""

from dataclasses import asdict
from io import BytesIO
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.audits.actions import delete_audit, draw_audit, import_workbook
from annotator.audits.models import Audit
from annotator.audits.queries.report import AuditReport
from annotator.audits.queries.samples import (
    access_audit,
    audits_of,
    place_in_audit,
    sample_of,
    workbook_of,
)
from annotator.corpora.models import Sentence
from annotator.corpora.queries.access import access_corpus, access_sentence
from annotator.nlp.audits.sampling import DEFAULT_EVERY, DEFAULT_TAKE, LARGEST_NUMBER
from api.base import Endpoint
from api.batches.previews import FILE_SCHEMA, FileSerializer
from api.jobs.jobs import started
from api.tables import SCORING_CHOICES, Csv, Samples, Tabled, Tables

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_CHOICES = [
    *SCORING_CHOICES,
    OpenApiParameter("report", description="relations, words, structure or tagger."),
]


class AuditSerializer(serializers.ModelSerializer[Audit]):
    size = serializers.IntegerField(help_text="The sentences in the sample.")
    checked = serializers.IntegerField()

    class Meta:
        model = Audit
        fields = (
            "id",
            "corpus",
            "take",
            "every",
            "seed",
            "population",
            "size",
            "checked",
            "created",
        )


class DrawSerializer(serializers.Serializer[Any]):
    take = serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER, default=DEFAULT_TAKE)
    every = serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER, default=DEFAULT_EVERY)
    seed = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, default=1)


class SampledSerializer(serializers.ModelSerializer[Sentence]):
    checked = serializers.BooleanField(source="is_checked")

    class Meta:
        model = Sentence
        fields = ("id", "version", "status", "position", "text", "checked")


class AuditsEndpoint(Endpoint):
    @extend_schema(responses=AuditSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's audits, newest first."""
        return self.listing(audits_of(access_project(self.user, pk)), AuditSerializer)


class DrawEndpoint(Endpoint):
    @extend_schema(request=DrawSerializer, responses={201: AuditSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Draw `take` consecutive sentences in every `every`, and freeze the machine's trees."""
        corpus = access_corpus(self.user, pk, Role.MANAGER)
        audit = access_audit(self.user, draw_audit(corpus, **self.body(DrawSerializer)).pk)
        return Response(AuditSerializer(audit).data, status.HTTP_201_CREATED)


class AuditEndpoint(Endpoint):
    @extend_schema(responses=AuditSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One audit, and how far it is."""
        return Response(AuditSerializer(access_audit(self.user, pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Forget the sample. The corrections stay."""
        delete_audit(access_audit(self.user, pk, Role.MANAGER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SampleEndpoint(Endpoint):
    @extend_schema(responses=SampledSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The sample's sentences, in file order."""
        return self.listing(sample_of(access_audit(self.user, pk)), SampledSerializer)


class PlaceInAuditEndpoint(Endpoint):
    @extend_schema(responses={200: dict, 204: None})
    def get(self, request: Request, pk: int) -> Response:
        """The sentence's place in the sample that you are correcting in the editor, if any."""
        place = place_in_audit(self.user, access_sentence(self.user, pk))
        return Response(asdict(place)) if place else Response(status=status.HTTP_204_NO_CONTENT)


class WorkbookEndpoint(Endpoint):
    @extend_schema(responses={(200, _XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """The sample as an Excel workbook, with the corrections made so far."""
        audit = access_audit(self.user, pk)
        name = f"{'_'.join(audit.corpus.name.split())}-audit-{audit.pk}.xlsx"
        book = BytesIO(workbook_of(audit))
        return FileResponse(book, as_attachment=True, filename=name, content_type=_XLSX)

    @extend_schema(**FILE_SCHEMA)
    def post(self, request: Request, pk: int) -> Response:
        """Preview a corrected workbook, as .xlsx or CSV. Nothing changes until it is applied."""
        audit = access_audit(self.user, pk, Role.ANNOTATOR)
        fields = self.body(FileSerializer)
        return started(import_workbook(audit, self.user, **fields))


class OfAudit(Tabled):
    def analysis(self, pk: int) -> AuditReport:
        return AuditReport(access_audit(self.user, pk), self.request.query_params)


@extend_schema(parameters=_CHOICES)
class AuditReportEndpoint(OfAudit, Tables):
    pass


@extend_schema(parameters=_CHOICES)
class AuditCsvEndpoint(OfAudit, Csv):
    pass


@extend_schema(parameters=_CHOICES)
class AuditSamplesEndpoint(OfAudit, Samples):
    pass
