"""Endpoints that tell the editor how a word is annotated elsewhere."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpora.models import Sentence
from annotator.corpora.queries.access import access_sentence
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import read_edited
from annotator.nlp.treebank.tree import Tree
from annotator.search.queries.precedents import precedents, similar_cases
from api.base import Endpoint, whole_list


class WordInTreeSerializer(serializers.Serializer[Any]):
    conllu = serializers.CharField(trim_whitespace=False, help_text="The tree, saved or not.")
    word = serializers.IntegerField(min_value=1)


class CorrectionSerializer(WordInTreeSerializer):
    before = serializers.CharField(trim_whitespace=False, help_text="The tree until the change.")


class PrecedentSerializer(serializers.Serializer[Any]):
    annotation = serializers.CharField()
    count = serializers.IntegerField()
    is_current = serializers.BooleanField()
    address = serializers.CharField()
    cells = serializers.DictField(child=serializers.CharField(), help_text="What it would set.")


class PrecedentGroupSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    total = serializers.IntegerField()
    rows = PrecedentSerializer(many=True)


class SimilarSerializer(serializers.Serializer[Any]):
    description = serializers.CharField()
    rule = serializers.CharField()
    count = serializers.IntegerField()


class PrecedentsEndpoint(Endpoint):
    @extend_schema(request=WordInTreeSerializer, responses=PrecedentGroupSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        """How the approved training data annotates a word, and its pair with its head."""
        sentence, fields = access_sentence(self.user, pk), self.body(WordInTreeSerializer)
        found = precedents(sentence, _tree(sentence, fields), fields["word"])
        return whole_list(PrecedentGroupSerializer(found, many=True).data)


class SimilarEndpoint(Endpoint):
    @extend_schema(request=CorrectionSerializer, responses=SimilarSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        """Rules that would repeat a word's correction, with their matches in other sentences."""
        sentence, fields = access_sentence(self.user, pk), self.body(CorrectionSerializer)
        before = read_edited(fields["before"], sentence.corpus.layout)
        found = similar_cases(sentence, before, _tree(sentence, fields), fields["word"])
        return whole_list(SimilarSerializer(found, many=True).data)


def _tree(sentence: Sentence, fields: dict[str, Any]) -> Tree:
    tree = read_edited(fields["conllu"], sentence.corpus.layout)
    if fields["word"] > len(tree.words):
        raise InputError(f"The sentence has no word {fields['word']}.")
    return tree
