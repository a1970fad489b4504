"""Endpoints for questions about single words, and for their answers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.queries import access_project, require_role
from annotator.corpora.models import Sentence
from annotator.corpora.queries.access import access_sentence
from annotator.corpora.queries.datasets import answered_words
from annotator.learning.actions.questions import answer, skip_question, withdraw_answer
from annotator.learning.queries.questions import next_questions, role_to_answer
from api.base import Endpoint, whole_list
from api.corpora.sentence_serializers import number_field


class QuestionWordSerializer(serializers.Serializer[Any]):
    form = serializers.CharField()
    space_after = serializers.BooleanField()


class OptionSerializer(serializers.Serializer[Any]):
    head = serializers.IntegerField()
    relation = serializers.CharField()
    probability = serializers.FloatField()


class QuestionSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(source="sentence.pk")
    words_hash = serializers.CharField(source="sentence.words_hash")
    word = serializers.IntegerField()
    confidence = serializers.FloatField()
    words = QuestionWordSerializer(many=True)
    options = OptionSerializer(many=True)


class AskedSerializer(serializers.Serializer[Any]):
    words_hash = serializers.CharField(help_text="As in the question.")
    word = number_field()


class AnswerSerializer(AskedSerializer):
    head = number_field()
    relation = serializers.RegexField(
        r"\A[^\s|_][^\s|]*\Z",
        max_length=100,
        error_messages={"invalid": "A relation is a name without spaces or |."},
    )


class QuestionsEndpoint(Endpoint):
    @extend_schema(responses=QuestionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The words that the parser is least sure of. `answered` counts the answers that train."""
        project = access_project(self.user, pk)
        questions = next_questions(project, self.user)
        results = QuestionSerializer(questions, many=True).data
        return whole_list(results, answered=answered_words(project))


class _AnsweringEndpoint(Endpoint):
    def sentence(self, pk: int) -> Sentence:
        sentence = access_sentence(self.user, pk)
        require_role(sentence.project, self.user, role_to_answer(sentence.project))
        return sentence


class AnswerEndpoint(_AnsweringEndpoint):
    @extend_schema(request=AnswerSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Give one word's head and relation. It trains, but the sentence is not approved."""
        answer(self.sentence(pk), self.user, **self.body(AnswerSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SkipEndpoint(_AnsweringEndpoint):
    @extend_schema(request=AskedSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Have nobody asked about this word again."""
        skip_question(self.sentence(pk), self.user, **self.body(AskedSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class WithdrawEndpoint(_AnsweringEndpoint):
    @extend_schema(request=AskedSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Take back your answer about a word, or a skip."""
        withdraw_answer(self.sentence(pk), self.user, **self.body(AskedSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)
