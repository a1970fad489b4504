"""Endpoints for background jobs."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project, require_role
from annotator.batches.models import Batch
from annotator.classifiers.models import ToolModel
from annotator.jobs.models import Job
from annotator.jobs.queries import access_job
from annotator.jobs.table import cancel_job
from annotator.learning.models import Experiment
from api.base import Endpoint


class JobRowSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields: tuple[str, ...] = (
            "id",
            "kind",
            "title",
            "state",
            "progress",
            "error",
            "created",
            "finished",
        )


class JobSerializer(JobRowSerializer):
    class Meta(JobRowSerializer.Meta):
        fields = (*JobRowSerializer.Meta.fields, "result")


class QueuedSerializer(serializers.Serializer[Any]):
    job = serializers.IntegerField()


class StartedSerializer(QueuedSerializer):
    id = serializers.IntegerField(help_text="Of what the job makes.")


def queued(job: Job, **more: Any) -> Response:
    return Response({**more, "job": job.pk}, status.HTTP_202_ACCEPTED)


def started(made: Batch | Experiment | ToolModel) -> Response:
    assert made.job
    return queued(made.job, id=made.pk)


class JobsEndpoint(Endpoint):
    @extend_schema(responses=JobRowSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """A project's jobs, newest first."""
        jobs = access_project(self.user, pk).jobs.defer("payload", "result")
        return self.listing(jobs, JobRowSerializer)


class JobEndpoint(Endpoint):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A job's state, and its result once it is done."""
        return Response(JobSerializer(access_job(self.user, pk)).data)


class CancelEndpoint(Endpoint):
    @extend_schema(request=None, responses=JobSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Stop a job: your own, or any if you manage the project."""
        job = access_job(self.user, pk)
        if job.requester_id != self.user.pk:
            require_role(job.project, self.user, Role.MANAGER)
        cancel_job(job)
        return Response(JobSerializer(job).data)
