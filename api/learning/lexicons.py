"""Endpoints for a project's imported lexicon."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.learning.actions.lexicons import import_lexicon, remove_lexicon
from annotator.learning.models import ImportedLexicon
from annotator.learning.queries.parser_models import lexicon_of
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, queued


class LexiconSerializer(serializers.ModelSerializer[ImportedLexicon]):
    class Meta:
        model = ImportedLexicon
        fields = ("name", "entries")


class LexiconFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="UniMorph, or form, lemma and tags between tabs.")


class LexiconEndpoint(Endpoint):
    @extend_schema(responses=LexiconSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The imported lexicon. With none, `entries` is 0."""
        return Response(LexiconSerializer(lexicon_of(access_project(self.user, pk))).data)

    @extend_schema(
        request={"multipart/form-data": LexiconFileSerializer}, responses={202: QueuedSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import a lexicon, in place of the last one. The parser prefers its lemmas and tags."""
        project = access_project(self.user, pk, Role.MANAGER)
        return queued(import_lexicon(project, self.user, **self.body(LexiconFileSerializer)))

    @extend_schema(responses={202: QueuedSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove the lexicon from the project and from its next models."""
        return queued(remove_lexicon(access_project(self.user, pk, Role.MANAGER), self.user))
