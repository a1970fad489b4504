"""The endpoint that says how a file would be read."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.queries.file_preview import MAX_DOCUMENT_BYTES, preview_file
from annotator.formats import INPUT_FORMATS
from annotator.nlp.treebank.layout import CONLLU_COLUMNS
from api.base import Endpoint

_SHOWN_WORDS = 40


class FileSampleSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(
        allow_empty_file=True, help_text="A whole .docx or .pdf, or the start of any other file."
    )
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)
    format = serializers.ChoiceField(list(INPUT_FORMATS.items()), default="", allow_blank=True)


class FilePreviewSerializer(serializers.Serializer[Any]):
    format = serializers.CharField(help_text="The one given, or else the one assumed.")
    problem = serializers.CharField(help_text="Why the file cannot be read; empty if it can.")
    words = serializers.ListField(
        child=serializers.DictField(child=serializers.CharField()),
        help_text=f"Up to {_SHOWN_WORDS} words of the first sentence, by CoNLL-U column.",
    )


class FilePreviewEndpoint(Endpoint):
    @extend_schema(
        request={"multipart/form-data": FileSampleSerializer}, responses=FilePreviewSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """A file's format and its first sentence. Nothing is stored."""
        project = access_project(self.user, pk, Role.MANAGER)
        fields = self.body(FileSampleSerializer)
        file = fields["file"]
        content = file.read(MAX_DOCUMENT_BYTES + 1)
        preview = preview_file(project, content, file.name, fields["encoding"], fields["format"])
        words = preview.sentence.words[:_SHOWN_WORDS] if preview.sentence else ()
        return Response(
            {
                "format": preview.format,
                "problem": preview.problem,
                "words": [dict(zip(CONLLU_COLUMNS, word, strict=False)) for word in words],
            }
        )
