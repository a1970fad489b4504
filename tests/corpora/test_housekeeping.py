"""What a dead import leaves behind is deleted, and nothing else."""

import os
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.corpora.actions.housekeeping import discard_dead_uploads
from annotator.corpora.models import Corpus
from annotator.jobs.models import Job
from tests.samples import conllu, numbered


@pytest.fixture
def started(ada, project):
    return ada.start_upload(project, numbered(2))


@pytest.fixture
def stored(started):
    return Job.objects.get(pk=started["job"]).payload["files"][0]


def wait_two_hours(stored):
    then = timezone.now() - timedelta(hours=2)
    Corpus.objects.update(created=then)
    os.utime(default_storage.path(stored), (then.timestamp(),) * 2)


def test_a_cancelled_imports_corpus_and_file_go_after_an_hour(ada, project, started, stored):
    ada.post(f"jobs/{started['job']}/cancel/")
    finished = ada.upload(project, numbered(1))
    discard_dead_uploads()
    assert Corpus.objects.count() == 2 and default_storage.exists(stored)
    wait_two_hours(stored)
    discard_dead_uploads()
    assert [corpus.pk for corpus in Corpus.objects.all()] == [finished]
    assert not default_storage.exists(stored)
    assert ada.export(finished) == conllu(*numbered(1))


def test_an_import_that_still_waits_is_kept_however_long(ada, started, stored):
    wait_two_hours(stored)
    discard_dead_uploads()
    ada.result(started)
    assert ada.export(started["id"]) == conllu(*numbered(2))
