"""What the first version stored opens whole, and the gold data that it got wrong is mended.

make_fixture.py made the archive.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.treebank.reading import read_text
from tests.samples import conllu, edited, numbered, tree

OBJ = conllu(tree("Go/VERB/0/root home/NOUN/1/obj"))
OBL = OBJ.replace("obj", "obl")

# Rows that are derived from others, or only say what is going on at the moment.
PASSING = {"token", "worker"}
# Previews are batches now, which a test of their own looks at.
CONVERTED = {"preview", "change"}
# What the upgrade is meant to change.
MENDED = {
    "sentence": {"status", "approved_id", "split", "split_settled", "edited"},
    "revision": {"kind", "status"},
    "parsermodel": {"domains", "scored_on"},  # domains get ids, and models are scored again
    "job": {"payload"},  # a preview's job now names its batch
}


def unpacked(folder):
    with tarfile.open(Path(__file__).with_name("first_version.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    shutil.copy(folder / "data/treemend.sqlite3", folder / "original.sqlite3")
    return folder


@pytest.fixture(scope="module", params=["data folder", "backup"])
def opened(request, tmp_path_factory):
    """The fixture's folder, after a process of its own has opened the data and reported on it."""
    folder = unpacked(tmp_path_factory.mktemp("upgrade"))
    is_backup = request.param == "backup"
    settings = {
        "DJANGO_SETTINGS_MODULE": "annotator.config.settings",
        "TREEMEND_DATA_DIR": str(folder / ("restored" if is_backup else "data")),
        "TREEMEND_ALLOWED_HOSTS": "testserver",
        "DATABASE_URL": "",
    }
    command = ["restore", folder / "backup.zip"] if is_backup else ["setup", "--no-demo"]
    process = subprocess.run(
        [sys.executable, "-m", "tests.upgrade.open_installation", folder, *command],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    return folder


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def tables(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'annotator_%'"
        return {
            name.removeprefix("annotator_"): {
                row["id"]: dict(row) for row in database.execute(f"SELECT * FROM {name}")
            }
            for (name,) in database.execute(listed).fetchall()
        }


def test_every_row_of_every_table_is_still_there(opened):
    old, new = tables(opened / "original.sqlite3"), tables(opened / "upgraded.sqlite3")
    differences = set()
    for table in old.keys() - PASSING - CONVERTED:
        for pk, row in old[table].items():
            if (kept := new.get(table, {}).get(pk)) is None:
                differences.add(table)
                continue
            columns = (row.keys() & kept.keys()) - MENDED.get(table, set())
            differences |= {f"{table}.{each}" for each in columns if row[each] != kept[each]}
    assert differences == set()


def test_previews_of_files_are_there_as_batches(opened):
    old, new = tables(opened / "original.sqlite3"), tables(opened / "upgraded.sqlite3")
    batches = [row for pk, row in new["batch"].items() if pk not in old["batch"]]
    assert [row["title"] for row in batches] == [
        row["file_name"] for row in old["preview"].values()
    ]
    assert len(new["batchchange"]) == len(old["batchchange"]) + len(old["change"])


def test_exports_the_release_and_the_serving_model_are_the_same(opened):
    old, new = read(opened, "answers"), read(opened, "report")
    for key in ("exports", "release", "serving"):
        assert new[key] == old[key]
    assert set(new["pages"].values()) == {200}, new["pages"]
    assert new["states follow from histories"]


def test_a_waiting_import_finishes_and_the_stored_model_parses(opened):
    report = read(opened, "report")
    assert report["imported"] == conllu(*numbered(2, start=970))
    assert [word.head for word in read_text(report["parsed"])[0].words].count("0") == 1


def test_gold_trees_statuses_and_splits_are_mended_and_scored_again(opened):
    cases = read(opened, "report")["faults"]
    mended = {
        "sent back after a batch": ([["draft", "train"]], ""),
        "review on and off after a batch": ([["approved", "train"]], OBJ),
        "all test data and back": ([["approved", "train"]] * 20, conllu(*numbered(20))),
        "adjudicated in the editor": ([["reviewed", "train"]], OBL),
    }
    for name, (sentences, gold) in mended.items():
        case = cases[name]
        assert (case["sentences"], case["export"], case["training"]) == (sentences, gold, gold)
        assert {"rescore", "update"} <= set(case["jobs"])
    assert cases["test data and back"]["training"] == conllu(*numbered(3))


def test_what_was_right_stays_as_it_was(opened):
    cases = read(opened, "report")["faults"]
    assert cases["corrected as test data"]["sentences"][0] == ["approved", "test"]
    assert cases["moved by hand"]["sentences"] == [["approved", "dev"]]
    assert cases["a draft over training data"]["training"] == OBJ
    waits = cases["an approval waits over an earlier one"]
    assert waits["training"] == waits["export"] == edited(OBJ, 1, lemma="early")
    redivided = cases["split, merged and excluded"]
    assert [status for status, _ in redivided["sentences"]] == ["draft", "excluded", "draft"]
    assert redivided["training"] == ""


def test_a_downloaded_model_gives_the_trees_that_it_gave(tmp_path):
    folder = unpacked(tmp_path)
    words, parsed = (read_text((folder / f"{n}.conllu").read_text()) for n in ("words", "parsed"))
    proposals = Parser.load(folder / "model.zip").parse(words)
    assert [each.sentence.words for each in proposals] == [each.words for each in parsed]
