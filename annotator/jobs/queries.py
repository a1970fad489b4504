"""Reads jobs for a person."""

from django.shortcuts import get_object_or_404

from annotator.accounts.models import Role, User
from annotator.accounts.queries import require_role
from annotator.jobs.models import Job


def access_job(user: User, pk: int, need: Role = Role.VIEWER) -> Job:
    job = get_object_or_404(Job.objects.select_related("project"), pk=pk)
    require_role(job.project, user, need)
    return job
