"""Endpoints for one sentence."""

import re
from dataclasses import asdict

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.corpora.actions.boundaries import merge_with_following, split_at
from annotator.corpora.actions.saving import Edit, mark_shown, move_to_split, save_tree, set_status
from annotator.corpora.queries.access import access_sentence
from annotator.corpora.queries.annotations import hides_given_tree
from annotator.corpora.queries.checking import editor_warnings, structural_problems
from annotator.corpora.queries.graphs import Graphs
from annotator.corpora.queries.known_analyses import analyses_of_forms, tag_sets
from annotator.corpora.queries.sentences import history
from annotator.learning.queries.lineage import leak_warning
from annotator.nlp.treebank.reading import read_edited, read_sentence
from annotator.nlp.treebank.writing import write_sentence
from annotator.teams.actions.assigning import draw_sentence
from api.base import Endpoint
from api.corpora import sentence_serializers as shapes
from api.corpora.sentence_serializers import StateSerializer, state_of

_CHANGED = {200: StateSerializer, 400: shapes.ProblemsSerializer, 409: StateSerializer}


class SentenceEndpoint(Endpoint):
    @extend_schema(responses=StateSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A person's tree if there is one, else the parser's proposal, else the upload."""
        sentence = access_sentence(self.user, pk)
        mark_shown(sentence)
        return Response(state_of(sentence, self.user))

    @extend_schema(request=shapes.EditSerializer, responses=_CHANGED)
    def put(self, request: Request, pk: int) -> Response:
        """Approve a whole tree, or save a draft. A stale version gets the other person's."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        save_tree(sentence, self.user, Edit(**self.body(shapes.EditSerializer)))
        return Response(state_of(sentence, self.user))


class CheckEndpoint(Endpoint):
    @extend_schema(request=shapes.CheckSerializer, responses=shapes.CheckedSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What is wrong with a tree. Nothing is saved."""
        sentence = access_sentence(self.user, pk)
        body = self.body(shapes.CheckSerializer)
        tree = read_edited(body["conllu"], sentence.corpus.layout)
        if body["graph_from"]:
            before = read_sentence(body["graph_from"])
            tree = Graphs(sentence.project).updated(sentence.corpus, before, tree)
        warnings = editor_warnings(sentence, tree)
        problems = structural_problems(sentence, tree) + warnings
        return Response({"problems": list(map(asdict, problems)), "conllu": write_sentence(tree)})


class SetAsideEndpoint(Endpoint):
    @extend_schema(request=shapes.SetAsideSerializer, responses=_CHANGED)
    def post(self, request: Request, pk: int) -> Response:
        """Skip a sentence, exclude it, or undo either."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        set_status(sentence, self.user, **self.body(shapes.SetAsideSerializer))
        return Response(state_of(sentence, self.user))


class MoveEndpoint(Endpoint):
    @extend_schema(request=shapes.MoveSerializer, responses=StateSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Put a sentence in train, dev or test. `warning` says if a model has already seen it."""
        sentence = access_sentence(self.user, pk, Role.MANAGER)
        warning = leak_warning(
            sentence.project, move_to_split(sentence, **self.body(shapes.MoveSerializer))
        )
        return Response({**state_of(sentence, self.user), "warning": warning})


class SplitEndpoint(Endpoint):
    @extend_schema(request=shapes.SplitAtSerializer, responses=shapes.HalvesSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Make two drafts of one sentence."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        second = split_at(sentence, self.user, **self.body(shapes.SplitAtSerializer))
        return Response({"sentences": [state_of(sentence, self.user), state_of(second, self.user)]})


class MergeEndpoint(Endpoint):
    @extend_schema(request=shapes.MergeSerializer, responses=_CHANGED)
    def post(self, request: Request, pk: int) -> Response:
        """Join the following sentence onto this one, as a draft."""
        sentence = access_sentence(self.user, pk, Role.ANNOTATOR)
        merge_with_following(sentence, self.user, **self.body(shapes.MergeSerializer))
        return Response(state_of(sentence, self.user))


class HistoryEndpoint(Endpoint):
    @extend_schema(responses=shapes.RevisionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Every revision, newest first. None if you are to annotate from the bare words."""
        sentence = access_sentence(self.user, pk)
        revisions = history(sentence)
        shown = revisions.none() if hides_given_tree(sentence, self.user) else revisions
        return self.listing(shown, shapes.RevisionSerializer)


class AnalysesEndpoint(Endpoint):
    @extend_schema(request=shapes.FormsSerializer, responses=shapes.KnownAnalysesSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """How the latest approved training data analyses some forms, and the tags that it uses."""
        sentence, asked = access_sentence(self.user, pk), self.body(shapes.FormsSerializer)
        known = {
            "precedents": analyses_of_forms(sentence, asked["forms"]),
            "tag_sets": tag_sets(sentence) if asked["with_tag_sets"] else None,
        }
        return Response(shapes.KnownAnalysesSerializer(known).data)


class NextEndpoint(Endpoint):
    @extend_schema(
        parameters=[OpenApiParameter("except", str, description="Ids to pass over, by commas.")],
        responses={200: StateSerializer, 204: None},
    )
    def get(self, request: Request, pk: int) -> Response:
        """Your next sentence to correct. Nobody else is handed it for half an hour."""
        sentence = access_sentence(self.user, pk)
        passed_over = re.findall("[0-9]{1,9}", request.query_params.get("except", ""))[:500]
        following = draw_sentence(
            sentence.project, self.user, sentence, [int(each) for each in passed_over]
        )
        if following is None:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(state_of(following, self.user))
