"""Endpoints for annotated frames: suggestions, the table of norms, scores and files."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project
from annotator.corpora.queries.access import access_corpus, access_sentence
from annotator.corpora.queries.exporting import export_corpus
from annotator.corpora.queries.sentences import sentence_state
from annotator.frames import queries
from annotator.nlp.frames.extent import extents
from annotator.nlp.frames.format_names import SUFFIXES
from annotator.nlp.frames.inventory import MODALITIES
from annotator.nlp.frames.layer import frames_of
from annotator.nlp.frames.norms import norm_sheet
from annotator.nlp.tables.table import find_table
from annotator.nlp.treebank.reading import read_sentence
from api.base import Endpoint, whole_list
from api.downloads import FILE_RESPONSE, SPREADSHEET_FORMATS, csv_file, spreadsheet_file, text_file


class FrameQuestionSerializer(serializers.Serializer[Any]):
    conllu = serializers.CharField(trim_whitespace=False)


class NormFilterSerializer(serializers.Serializer[Any]):
    modality = serializers.ChoiceField(
        [*MODALITIES, queries.NEGATED, queries.UNSET], default="", allow_blank=True
    )
    containing = serializers.CharField(default="", allow_blank=True, help_text="In who or what.")


class NormExportSerializer(NormFilterSerializer):
    format = serializers.ChoiceField(SPREADSHEET_FORMATS, default="csv")


class FrameScoresSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(default="", help_text="One table's key, to get it as CSV.")


class FrameFileSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(SUFFIXES))


class SentenceFramesEndpoint(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """A list of `{name, trigger, elements, extents}`. Frames are saved with the sentence."""
        tree = sentence_state(access_sentence(self.user, pk), self.user).tree
        results = [asdict(each) | {"extents": extents(tree, each)} for each in frames_of(tree)]
        return whole_list(results)


class FrameSuggestionsEndpoint(Endpoint):
    @extend_schema(request=FrameQuestionSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, pk: int) -> Response:
        """A list of `{frame, confidence}` for a tree. Nothing is saved."""
        project = access_project(self.user, pk)
        tree = read_sentence(self.body(FrameQuestionSerializer)["conllu"])
        return whole_list(map(asdict, queries.suggest_frames(project, tree)))


class NormsEndpoint(Endpoint):
    @extend_schema(parameters=[NormFilterSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """Who must, may or must not do what: a list of `{source, status, norm}`."""
        rows = queries.norm_rows(access_project(self.user, pk), **self.query(NormFilterSerializer))
        return self.get_paginated_response(
            [asdict(row) for row in self.paginate_queryset(rows) or []]
        )


class NormExportEndpoint(Endpoint):
    @extend_schema(parameters=[NormExportSerializer], responses=FILE_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """That table as a file."""
        project, choices = access_project(self.user, pk), self.query(NormExportSerializer)
        kind = choices.pop("format")
        rows = queries.norm_rows(project, **choices)
        sheet = norm_sheet((row.source.document, row.source.name, row.norm) for row in rows)
        return spreadsheet_file(sheet, f"{project.name} norms", kind)


class FrameScoresEndpoint(Endpoint):
    @extend_schema(parameters=[FrameScoresSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """`{tables}`: how well suggestions do, and how far people agree on frames."""
        tables = queries.frame_scores(access_project(self.user, pk), self.user)
        if key := self.query(FrameScoresSerializer)["table"]:
            return csv_file(find_table(tables, key))
        return Response({"tables": [table.to_json() for table in tables]})


class FrameFileEndpoint(Endpoint):
    @extend_schema(parameters=[FrameFileSerializer], responses=FILE_RESPONSE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A corpus in a format for frames. The ordinary export keeps the upload's."""
        corpus = access_corpus(self.user, pk)
        kind = self.query(FrameFileSerializer)["format"]
        # Whole, so that a sentence which the format cannot hold gets a refusal, not half a file.
        text = "".join(export_corpus(corpus, file_format=kind))
        return text_file(text, corpus.name + SUFFIXES[kind])
