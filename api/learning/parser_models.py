"""Endpoints for a project's models: list, choose, download, upload, train and parse."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.actions.triggers import request_full_training
from annotator.learning.actions.serving import (
    request_download,
    request_parse,
    serve_model,
    upload_model,
)
from annotator.learning.models import Evaluation, ParserModel
from annotator.learning.queries.lineage import require_shareable
from annotator.learning.queries.parser_models import (
    ModelFacts,
    access_model,
    evaluations_of,
    models_of,
)
from api.base import Endpoint
from api.jobs.jobs import QueuedSerializer, queued


class ParserModelSerializer(serializers.ModelSerializer[ParserModel]):
    serving = serializers.SerializerMethodField()
    downloadable = serializers.SerializerMethodField()
    domains = serializers.SerializerMethodField(help_text="The sentences learned, by domain.")
    _shared_facts: ModelFacts | None = None

    class Meta:
        model = ParserModel
        fields = (
            "id",
            "number",
            "serving",
            "kind",
            "parent",
            "sentences",
            "words",
            "new_sentences",
            "domains",
            "corrected_sentences",
            "corrected_words",
            "encoder",
            "seconds",
            "promoted",
            "reason",
            "overlap",
            "downloadable",
            "thinned",
            "created",
        )

    def get_serving(self, model: ParserModel) -> bool:
        return model.project.serving_id == model.pk

    def get_downloadable(self, model: ParserModel) -> bool:
        return self._facts(model).is_downloadable(model)

    def get_domains(self, model: ParserModel) -> dict[str, int]:
        return self._facts(model).sentences_by_domain(model)

    def _facts(self, model: ParserModel) -> ModelFacts:
        """One for a whole list, whose models are all of one project."""
        self._shared_facts = self._shared_facts or ModelFacts(model.project)
        return self._shared_facts


class EvaluationSerializer(serializers.ModelSerializer[Evaluation]):
    series = serializers.IntegerField(
        source="snapshot_id", help_text="Equal where the sentences and the scheme are."
    )
    domain = serializers.CharField(source="domain.name")
    sentences = serializers.IntegerField(source="snapshot.sentences")

    class Meta:
        model = Evaluation
        fields = (
            "id",
            "model",
            "split",
            "domain",
            "scheme",
            "scores",
            "series",
            "sentences",
            "overlap",
            "created",
        )


class ModelFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A downloaded model, or a zip of a model's folder.")


class PinSerializer(serializers.Serializer[Any]):
    pin = serializers.BooleanField(default=False, help_text="Keep newer models from replacing it.")


class TextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(trim_whitespace=False)


class ModelsEndpoint(Endpoint):
    @extend_schema(responses=ParserModelSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's models, newest first, with why each was promoted or kept out."""
        return self.listing(models_of(access_project(self.user, pk)), ParserModelSerializer)

    @extend_schema(
        request={"multipart/form-data": ModelFileSerializer}, responses={202: QueuedSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Upload a model. It is checked, and scored like any other."""
        project = access_project(self.user, pk, Role.MANAGER)
        file = self.body(ModelFileSerializer)["file"]
        return queued(upload_model(project, self.user, file, file.name))


class EvaluationsEndpoint(Endpoint):
    @extend_schema(responses=EvaluationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Each model's scores on each domain's dev and test sentences, newest model first."""
        return self.listing(evaluations_of(access_project(self.user, pk)), EvaluationSerializer)


class ServeEndpoint(Endpoint):
    @extend_schema(request=PinSerializer, responses=ParserModelSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Make this the serving model."""
        serve_model(access_model(self.user, pk, Role.MANAGER), **self.body(PinSerializer))
        return Response(ParserModelSerializer(access_model(self.user, pk)).data)


class DownloadEndpoint(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """A zip that `treemend parse --model` and `Parser.load` read."""
        model = access_model(self.user, pk)
        require_shareable(model)
        name = f"treemend-{model.project_id}-model-{model.number}.zip"
        return FileResponse(model.file.open("rb"), as_attachment=True, filename=name)


class TrainEndpoint(Endpoint):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Queue a full training now."""
        return queued(request_full_training(access_project(self.user, pk, Role.MANAGER)))


class EncoderEndpoint(Endpoint):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Try now to download the project's encoder. If that fails, the result says why."""
        return queued(request_download(access_project(self.user, pk, Role.MANAGER)))


class ParseEndpoint(Endpoint):
    @extend_schema(request=TextSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Parse raw text, ahead of queued work. The job's result has the `conllu`."""
        project = access_project(self.user, pk)
        return queued(request_parse(project, self.user, **self.body(TextSerializer)))
