"""Endpoints for corpora: upload, list, change and export."""

from typing import Any

from django.http import StreamingHttpResponse
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.batches.actions.downloads import download_corpus
from annotator.corpora.actions.corpora import change_corpus
from annotator.corpora.actions.uploads import UploadOptions, upload_corpus
from annotator.corpora.models import Corpus, CorpusRole, CorpusState, Sentence, Split, Status
from annotator.corpora.queries.access import access_corpus
from annotator.corpora.queries.sentence_filter import SentenceFilter
from annotator.formats import INPUT_FORMATS
from annotator.learning.queries.lineage import leak_warning
from api.base import Endpoint
from api.corpora.sentence_serializers import SentenceRowSerializer
from api.downloads import TEXT_RESPONSE, streamed_file
from api.jobs.jobs import StartedSerializer, queued


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    domain = serializers.CharField(max_length=80)

    class Meta:
        model = Corpus
        fields = ("id", "project", "name", "domain", "role", "state", "reparse", "created")
        read_only_fields = ("project", "state", "reparse")


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(
        child=serializers.FileField(),
        allow_empty=False,
        help_text="CoNLL, SALSA .xml, .txt, .docx or .pdf. Each file is a document of one corpus.",
    )
    role = serializers.ChoiceField(CorpusRole.choices, default=CorpusRole.CORRECT)
    name = serializers.CharField(max_length=200, default="", allow_blank=True)
    domain = serializers.CharField(max_length=80, default="", allow_blank=True)
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)
    format = serializers.ChoiceField(
        list(INPUT_FORMATS.items()),
        default="",
        allow_blank=True,
        help_text="Left out, it follows from each file's name and first lines.",
    )
    reparse = serializers.BooleanField(
        default=False, help_text="Newer models may replace the uploaded trees."
    )


class ExportSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.choices, required=False, allow_blank=True)
    split = serializers.ChoiceField(Split.choices, required=False, allow_blank=True)
    proposals = serializers.BooleanField(default=False)


class CorporaEndpoint(Endpoint):
    @extend_schema(responses=CorpusSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's corpora, once they are imported."""
        corpora = access_project(self.user, pk).corpora.filter(state=CorpusState.READY)
        return self.listing(corpora.select_related("domain"), CorpusSerializer)

    @extend_schema(
        request={"multipart/form-data": UploadSerializer}, responses={202: StartedSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Upload a corpus. It appears whole when the job is done, or not at all."""
        project = access_project(self.user, pk, Role.MANAGER)
        fields = self.body(UploadSerializer)
        corpus, job = upload_corpus(project, self.user, fields.pop("file"), UploadOptions(**fields))
        return queued(job, id=corpus.pk)


class CorpusEndpoint(Endpoint):
    serializer_class = CorpusSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One corpus."""
        return Response(CorpusSerializer(access_corpus(self.user, pk)).data)

    def patch(self, request: Request, pk: int) -> Response:
        """Change the name, domain or role. `warning` says if a model has seen held-out text."""
        corpus = access_corpus(self.user, pk, Role.MANAGER)
        current = {"name": corpus.name, "domain": corpus.domain.name, "role": corpus.role}
        changes = self.body(CorpusSerializer, partial=True)
        warning = leak_warning(corpus.project, change_corpus(corpus, **current | changes))
        return Response({**CorpusSerializer(corpus).data, "warning": warning})


class SentencesEndpoint(Endpoint):
    queryset = Sentence.objects.none()  # tells the schema which filters there are
    filter_backends = (DjangoFilterBackend,)
    filterset_class = SentenceFilter

    @extend_schema(responses=SentenceRowSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A corpus's sentences, in file order."""
        sentences = Sentence.objects.visible().filter(corpus=access_corpus(self.user, pk))
        return self.listing(
            self.filter_queryset(sentences.order_by("position")), SentenceRowSerializer
        )


class ExportEndpoint(Endpoint):
    @extend_schema(parameters=[ExportSerializer], responses=TEXT_RESPONSE)
    def get(self, request: Request, pk: int) -> StreamingHttpResponse:
        """The file: people's edits, and otherwise what was uploaded."""
        corpus = access_corpus(self.user, pk)
        pieces = download_corpus(corpus, **self.query(ExportSerializer))
        return streamed_file(pieces, corpus.name + corpus.suffix)
