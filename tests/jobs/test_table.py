from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.capabilities import SHORT
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import (
    MAX_ATTEMPTS,
    LeaseLost,
    cancel_job,
    claim_job,
    request_job,
    requeue_abandoned,
)

pytestmark = pytest.mark.production


@pytest.fixture
def request_one(project):
    return lambda kind=kinds.REPARSE: request_job(Project.objects.get(pk=project), kind)


def let_leases_lapse():
    Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    requeue_abandoned()


def test_requests_join_the_waiting_job_which_waits_for_its_running_twin(request_one):
    assert request_one() == request_one()
    running = claim_job(SHORT)
    assert request_one() == request_one() != running.job
    assert claim_job(SHORT) is None
    running.finish()
    assert claim_job(SHORT)


def test_an_update_waits_out_its_debounce(request_one):
    request_one(kinds.UPDATE)
    assert claim_job(SHORT) is None


def test_a_dead_workers_job_runs_again_and_its_late_writes_are_fenced_off(request_one):
    request_one()
    stale = claim_job(SHORT)
    let_leases_lapse()
    assert claim_job(SHORT).job.attempt == 2
    with pytest.raises(LeaseLost), stale.fenced():
        pytest.fail("the stale worker was let in")


def test_a_job_that_keeps_killing_its_worker_fails(request_one):
    job = request_one()
    for _ in range(MAX_ATTEMPTS):
        assert claim_job(SHORT)
        let_leases_lapse()
    job.refresh_from_db()
    assert job.state == "failed" and "memory" in job.error


def test_an_abandoned_job_gives_way_to_a_newer_request(request_one):
    request_one()
    claim_job(SHORT)
    request_one()
    let_leases_lapse()
    assert list(Job.objects.values_list("state", flat=True)) == ["pending", "cancelled"]


def test_a_cancelled_job_cannot_finish(request_one):
    job = request_one()
    run = claim_job(SHORT)
    cancel_job(job)
    with pytest.raises(LeaseLost):
        run.finish()


def test_projects_take_turns_but_awaited_text_goes_first(ada, request_one):
    quiet = Project.objects.get(pk=ada.new_project())
    request_one()
    request_job(quiet, kinds.BACKLOG, key="0")
    served = []
    for _ in range(3):
        served.append(run := claim_job(SHORT))
        run.finish()
        request_one()
    assert [run.job.project == quiet for run in served] == [False, True, False]
    request_job(quiet, kinds.REPARSE)
    awaited = request_one(kinds.PARSE)
    assert claim_job(SHORT).job == awaited


def test_workers_share_a_backlog_by_its_lanes(project):
    for lane in "001":
        request_job(Project.objects.get(pk=project), kinds.BACKLOG, key=lane)
    assert [claim_job(SHORT).job.key for _ in range(2)] == ["0", "1"]
    assert claim_job(SHORT) is None
