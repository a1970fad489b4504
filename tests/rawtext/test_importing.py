"""Large uploads, and what happens while they are imported."""

import resource
import zipfile

import pytest

from annotator.backups.writing import write_backup
from annotator.corpora.jobs import importing
from annotator.jobs.models import Job
from annotator.nlp.progress import no_progress
from tests.samples import conllu, numbered, tree


@pytest.mark.django_db(transaction=True)  # a backup begins a transaction of its own
def test_more_files_than_can_be_open_at_once_upload_and_are_backed_up(
    ada, project, settings, tmp_path
):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    files = [(f"{number}.txt", f"Text {number}.".encode()) for number in range(150)]
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (128, limits[1]))
    try:
        started = ada.call("POST", f"projects/{project}/corpora/", form={"file": files})
        write_backup(tmp_path / "backup.zip", no_progress)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    ada.result(started)

    assert [row["text"].encode() for row in ada.sentences(started["id"])] == [f[1] for f in files]
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        kept = {backup.read(name) for name in backup.namelist() if "uploads/" in name}
    assert kept == {content for _, content in files}


def test_an_import_lets_an_update_run_before_it_ends(ada, project, monkeypatch):
    ada.upload(project, numbered(1))
    update = Job.objects.get(kind="update")
    monkeypatch.setattr(importing, "TURN_SECONDS", 0)

    started = ada.start_upload(project, "One. Two.", file_name="a.txt")

    assert ada.result(started)["sentences"] == 2
    update.refresh_from_db()
    assert update.state == "done"
    assert update.finished < Job.objects.get(pk=started["job"]).finished


def test_an_upload_survives_its_project_being_deleted_and_restored(ada, project):
    started = ada.start_upload(project, numbered(2))

    ada.browser.post(f"/projects/{project}/delete/", {"name": "Trial"})
    assert ada.send("GET", f"projects/{project}/").status == 404
    ada.work()
    ada.browser.post(f"/projects/{project}/restore/")

    assert len(ada.sentences(started["id"])) == 2


def test_a_sentence_too_long_to_save_is_refused(ada, project):
    text = conllu(tree("Go"), tree("Stay", f"# note = {'x' * 600_000}"))

    job = ada.finished(ada.start_upload(project, text)["job"])

    assert "upload.conllu:4: the sentence has over 500,000 characters" in job["error"]


def test_too_many_files_are_refused_with_the_limit(ada, project, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    files = [(f"{number}.txt", b"Text.") for number in range(3)]
    answer = ada.send("POST", f"projects/{project}/corpora/", form={"file": files})
    assert (answer.status, "up to 2 files" in answer.json["detail"]) == (413, True)
