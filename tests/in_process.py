"""A person whose requests and jobs run in the test's own process, on the real database."""

import json

from django.test import Client
from django.utils import timezone

from annotator.accounts.actions.users import issue_token
from annotator.accounts.models import Project, User
from annotator.capabilities import QUEUES
from annotator.corpora.queries.datasets import load_trees, training_rows
from annotator.jobs.models import Job, JobState
from annotator.jobs.running import runner
from tests.api_client import Answer, ApiClient, multipart_fields


class Member(ApiClient):
    def __init__(self, name, **user_fields):
        self.user = User.objects.create_user(name, password=f"{name}'s password", **user_fields)
        self._api = Client(headers={"Authorization": f"Token {issue_token(self.user, 'tests')}"})
        self.browser = Client()  # for pages
        self.browser.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def send(self, method, path, body=None, form=None):
        if form is not None:
            response = self._api.post(f"/api/v1/{path}", multipart_fields(form))
        else:
            data = "" if body is None else json.dumps(body)
            response = self._api.generic(method, f"/api/v1/{path}", data, "application/json")
        return Answer(
            response.status_code,
            response.getvalue().decode("utf-8", "surrogateescape"),
            dict(response.headers),
        )

    def finished(self, job):
        while (state := self.get(f"jobs/{job}/"))["state"] in ("pending", "running"):
            assert run_one_job(), "the job waits, but nothing can run"
        return state

    def work(self, project=None, queues=QUEUES):
        while run_one_job(queues):
            pass
        assert [job.error for job in Job.objects.filter(error__contains="worker's log")] == []


def training_trees(project):
    rows = training_rows(Project.objects.get(pk=project))
    return load_trees(row.revision for row in rows)


def make_double(sentences):
    """Puts chosen sentences into double annotation, which the product only does at random."""
    sentences.update(annotators=2, status="new", approved=None, approved_as="")


def run_one_job(queues=QUEUES):
    """What a worker does when the broker wakes it, without waiting out the debounce."""
    Job.objects.filter(state=JobState.PENDING).update(run_after=timezone.now())
    return any(runner.run_next(queue) for queue in queues)
