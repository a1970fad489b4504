import pytest

from annotator.accounts.models import Project
from tests.commandline import treemend
from tests.samples import conllu, numbered
from tests.treebank_server import treebank_server  # noqa: F401

NAME = "UD_Italian-Toy"


@pytest.fixture
def source(treebank_server, settings):  # noqa: F811
    files = {
        "it_toy-ud-train.conllu": conllu(*numbered(3)),
        "it_toy-ud-test.conllu": conllu(*numbered(1, 5)),
    }
    treebank_server.publish(NAME, files)
    settings.TREEBANK_SOURCE = treebank_server.base_url
    return treebank_server.base_url


def test_the_form_shows_a_treebanks_licence_before_it_starts_a_project(ada, source):
    form = {"name": "Toy", "language": "it", "scheme": "ud", "start": "treebank", "treebank": NAME}
    assert "CC BY" in ada.browser.post("/projects/new/", form).text
    assert not Project.objects.exists()
    ada.browser.post("/projects/new/", form | {"licence_seen": NAME})
    ada.work()
    corpora = ada.all(f"projects/{Project.objects.get().pk}/corpora/")
    assert {
        each["role"]: len(each_rows) for each in corpora if (each_rows := ada.sentences(each["id"]))
    } == {"test": 1, "train": 3}


def test_an_unknown_treebank_is_explained_on_the_form(ada, source):
    form = {
        "name": "Toy",
        "language": "it",
        "scheme": "ud",
        "start": "treebank",
        "treebank": "UD_No-Such",
    }
    assert "no such release" in ada.browser.post("/projects/new/", form).text


def test_the_command_starts_a_project_and_prints_the_licence(source, tmp_path):
    env = {
        "TREEMEND_DATA_DIR": str(tmp_path),
        "DATABASE_URL": "",
        "TREEMEND_TREEBANK_SOURCE": source,
    }
    result = treemend("fetch", NAME, env=env)
    assert "Licence: CC BY" in result.stdout and "Project 1 is made" in result.stdout, result.stderr
