import json
import re

from annotator.jobs.models import Job, JobState
from annotator.learning.models import Evaluation, ParserModel
from tests.domains import correct_statutes, two_domain_project


def test_the_dashboard_marks_rejection_overlap_and_failed_jobs(ada):
    project, corpus = two_domain_project(ada)
    correct_statutes(ada, project, corpus)
    ParserModel.objects.filter(number=1).update(promoted=False)
    Evaluation.objects.filter(model=ada.serving(project)["id"], domain__name="law").update(
        overlap=2
    )
    Job.objects.filter(kind="update").update(state=JobState.FAILED, error="The disk is full.")

    page = ada.browser.get(f"/projects/{project}/accuracy/").text
    assert "the model learned from 2 of these" in page
    assert "The disk is full." in page
    assert "No forecast yet" in page
    law, _ = json.loads(re.search(r'id="curves"[^>]*>(.*?)</script>', page)[1])
    first, *_, last = law["results"]
    assert law["name"] == "law test"
    assert (first["words"], first["promoted"], first["serving"]) == (0, False, False)
    assert (last["words"], last["overlap"], last["serving"]) == (24 * 4, 2, True)
