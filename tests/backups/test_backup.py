import sqlite3
import threading
from contextlib import closing

import pytest

from annotator.demo.trees import demo_trees
from tests.awkward_files import KEPT
from tests.commandline import treemend
from tests.installation import Installation
from tests.samples import edited


def everything(api, project):
    corpora = [corpus["id"] for corpus in api.all(f"projects/{project}/corpora/")]
    return {
        "exports": [api.export(corpus) for corpus in corpora],
        "history": api.all(f"sentences/{api.sentence_ids(corpora[0])[0]}/history/"),
        "models": api.models(project),
        "scores": api.evaluations(project),
        "model file": api.send("GET", f"models/{api.serving(project)['id']}/download/").text,
    }


@pytest.mark.production
def test_a_backup_of_sqlite_made_during_saves_restores_whole(tmp_path):
    """In the production run, into PostgreSQL."""
    (tmp_path / "old").mkdir()
    backup, done = tmp_path / "backup.zip", threading.Event()
    with Installation(tmp_path / "old", like_compose=False) as old:
        project = old.api.new_project()
        state = old.api.open(old.api.sentence_ids(old.api.upload(project, KEPT["plus"]))[0])
        old.api.save(state, edited(state["conllu"], 1, deprel="amod"), approve=False)
        old.api.upload(project, demo_trees("statute-test"), "test")
        old.api.upload(project, demo_trees("everyday-train")[:20], "train")
        old.api.work(project)
        expected = everything(old.api, project)

        saves = [
            old.api.open(
                old.api.sentence_ids(old.api.upload(old.api.new_project(), KEPT["plus"]))[0]
            )
        ]

        def keep_saving():
            while not done.wait(0.1):
                saves.append(old.api.save(saves[-1], approve=False).json)

        (saver := threading.Thread(target=keep_saving)).start()
        made = treemend("backup", backup, env=old.env)
        done.set()
        saver.join()
        assert made.returncode == 0, made.stderr
        assert "already has users" in treemend("restore", backup, env=old.env).stderr

    (tmp_path / "new").mkdir()
    new = Installation(tmp_path / "new")
    backup.with_name("cut.zip").write_bytes(backup.read_bytes()[:-200])
    assert "damaged" in treemend("restore", backup.with_name("cut.zip"), env=new.env).stderr
    restored = treemend("restore", backup, env=new.env)
    assert restored.returncode == 0, restored.stderr
    assert not list(tmp_path.rglob("before-upgrade-*"))
    try:
        new.start()
        api = new.client_for(old.username)
        assert everything(api, project) == expected
        busy = api.open(saves[0]["id"])
        assert len(api.all(f"sentences/{busy['id']}/history/")) == busy["version"]
        assert api.save(busy).status == 200
    finally:
        new.stop()


def test_an_upgrade_first_copies_the_sqlite_database(tmp_path):
    def rows(file, query):
        with closing(sqlite3.connect(file)) as database, database:
            return database.execute(query).fetchall()

    env = {"TREEMEND_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    live, sessions = tmp_path / "treemend.sqlite3", "django_migrations WHERE app = 'sessions'"
    assert treemend("setup", "--no-demo", env=env).returncode == 0
    rows(live, "DROP TABLE django_session")  # as if this release had added it
    rows(live, f"DELETE FROM {sessions}")

    assert treemend("setup", "--no-demo", env=env).returncode == 0
    (copy,) = tmp_path.glob("before-upgrade-*.sqlite3")
    assert rows(copy, "SELECT username FROM annotator_user") == [("admin",)]
    assert rows(copy, f"SELECT name FROM {sessions}") == []
    assert rows(live, f"SELECT name FROM {sessions}") == [("0001_initial",)]
