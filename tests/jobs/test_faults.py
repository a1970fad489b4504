"""Quick checks of what benchmarks/faults.py tries at length."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files import File
from django.db import OperationalError, connection

from annotator.capabilities import SHORT
from annotator.config.celery import app
from annotator.corpora.models import Prediction
from annotator.jobs.models import Job
from annotator.jobs.table import claim_job
from annotator.learning.jobs.parsing import refresh_backlog
from tests.domains import news
from tests.in_process import run_one_job
from tests.samples import edited, numbered


def test_a_model_that_fills_the_disk_leaves_nothing_and_is_made_again(ada, project, monkeypatch):
    def first_chunk_only(file, chunk_size=None):
        yield b"PK"
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ada.upload(project, news(0, 20), "train")
    files = set(Path(settings.MEDIA_ROOT).rglob("*.zip"))
    with monkeypatch.context() as patch:
        patch.setattr(File, "chunks", first_chunk_only)
        while not (update := ada.jobs(project, kind="update")[0])["error"]:
            assert run_one_job()
    assert update["state"] == "pending" and "disk is full" in update["error"]
    assert ada.models(project) == [] and set(Path(settings.MEDIA_ROOT).rglob("*.zip")) == files
    ada.work()
    assert ada.serving(project) and ada.get(f"jobs/{update['id']}/")["error"] == ""


def test_a_save_on_a_full_disk_is_refused_whole_and_says_why(ada, project):
    (sentence,) = ada.sentence_ids(ada.upload(project, numbered(1)))
    state = ada.open(sentence)

    def full_at_the_words(execute, sql, *rest):
        if sql.startswith("INSERT INTO annotator_token"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full_at_the_words):
        answer = ada.save(state, edited(state["conllu"], 1, lemma="lost"))
    assert answer.status == 507 and "disk is full" in answer.json["detail"]
    assert ada.open(sentence) == state


@pytest.mark.production
def test_racing_saves_have_one_winner(site):
    api = site.api
    for sentence in api.sentence_ids(api.upload(api.new_project(), numbered(5))):
        state = api.open(sentence)
        texts = [edited(state["conllu"], 1, lemma=f"racer{number}") for number in range(4)]
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(api.save, [state] * 4, texts))
        statuses = [answer.status for answer in answers]
        assert sorted(statuses) == [200, 409, 409, 409]
        assert api.open(sentence)["conllu"] == texts[statuses.index(200)]


def test_a_save_succeeds_while_the_broker_is_down_and_pages_say_that_no_worker_runs(
    ada, project, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    (sentence,) = ada.sentence_ids(ada.upload(project, numbered(1)))
    ada.work()
    nobody_listens = f"sqla+sqlite:///{settings.DATA_DIR}/no/such/folder/broker.sqlite3"
    monkeypatch.setitem(app.conf, "broker_write_url", nobody_listens)
    with django_capture_on_commit_callbacks(execute=True):
        assert ada.save(ada.open(sentence)).status == 200
    assert "The broker did not answer" in caplog.text
    assert ada.jobs(project, kind="update", state="pending")
    assert "No worker is running" in ada.browser.get(f"/projects/{project}/corpora/").text


def test_the_backlog_stops_short_for_text_that_someone_waits_for(ada, project):
    ada.upload(project, news(0, 20), "train")
    ada.work()
    ada.upload(project, numbered(800, annotated=False))
    while not ada.jobs(project, kind="backlog"):
        assert run_one_job()
    Job.objects.exclude(kind="backlog").delete()
    run = claim_job(SHORT)
    parsed = Prediction.objects.count()
    ada.post(f"projects/{project}/parse/", {"text": "Go."})
    refresh_backlog(run)
    assert Prediction.objects.count() - parsed == 50  # of the lane's 140 or so
