"""The endpoint from which the editor gets a new proposal after each decision."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.corpora.queries.access import access_sentence
from annotator.corpora.queries.annotations import sees_proposal
from annotator.nlp.treebank.reading import read_sentence
from annotator.parsing import client
from api.base import Endpoint
from api.corpora.sentence_serializers import TreeSerializer


class HeardSerializer(serializers.Serializer[Any]):
    conllu = serializers.CharField()
    guesses = serializers.JSONField(help_text="As in a sentence's proposal.")


class ListenEndpoint(Endpoint):
    @extend_schema(request=TreeSerializer, responses={200: HeardSerializer, 503: None})
    def post(self, request: Request, pk: int) -> Response:
        """Propose the blank cells of a tree, given the filled ones. Nothing is saved."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        conllu = self.body(TreeSerializer)["conllu"]
        read_sentence(conllu)
        if sentence.project.serving_id is None:
            return _not_now("This project has no model yet.")
        if not sees_proposal(sentence, self.user):
            return _not_now("You annotate this sentence without the parser's help.")
        if sentence.outside_trees.exclude(conllu="").exists():
            return _not_now("This sentence's proposal comes from the project's outside parser.")
        try:
            return Response(client.listen(sentence.project, sentence.pk, conllu))
        except (client.Unavailable, client.Busy):
            return _not_now("The parser is not ready. Try again in a moment.")


def _not_now(detail: str) -> Response:
    response = Response({"detail": detail}, status.HTTP_503_SERVICE_UNAVAILABLE)
    response._has_been_logged = True  # type: ignore[attr-defined]  # or each key press is an error
    return response
