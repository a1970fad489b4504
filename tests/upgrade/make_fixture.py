"""Makes first_version.tar.xz: a data folder, a backup and a model, all written by commit 27a1077.

It uses that commit's modules, so run it in a checkout of it:

    mkdir /tmp/old && git archive 27a1077 | tar -x -C /tmp/old
    PYTHONPATH=/tmp/old python tests/upgrade/make_fixture.py

The archive also holds answers.json, with what that commit's API said about the data.
"""

import hashlib
import json
import os
import random
import tarfile
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

FOLDER = Path(tempfile.mkdtemp())
os.environ["TREEMEND_DATA_DIR"] = str(FOLDER / "data")
os.environ["TREEMEND_CACHE_DIR"] = str(FOLDER / "cache")
os.environ["TREEMEND_ALLOWED_HOSTS"] = "testserver"
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.config.settings"
django.setup()

from tests.norms import deontic, norm  # noqa: E402
from tests.previews import apply, preview  # noqa: E402

from annotator.models import Job, User, Worker  # noqa: E402
from annotator.nlp.frames.layer import with_frames  # noqa: E402
from annotator.nlp.parsing import model  # noqa: E402
from tests.domains import news  # noqa: E402
from tests.furnished import RULE, furnish  # noqa: E402
from tests.in_process import Member  # noqa: E402
from tests.samples import blanked, conllu, edited, numbered, tree  # noqa: E402

# A narrow network keeps the archive small. A model file states its own sizes.
model.Shape = partial(model.Shape, embedding=8, hidden=8, layers=2, arc=8, relation=8)


def act(person, sentence, action, **body):
    version = person.open(sentence)["version"]
    return person.post(f"sentences/{sentence}/{action}/", {"version": version, **body})


def one_of_everything(ada, bea):
    """Returns the project. Each table that `furnish` leaves empty gets a row here."""
    ids = furnish(ada)
    project, topic = ids["projects"], f"topics/{ids['topics']}"
    path, sentences = f"projects/{project}", ada.sentence_ids(ids["corpora"])
    ada.post(f"{path}/members/", {"user": "bea", "role": "annotator"})
    ada.post(f"{topic}/marks/", {"sentence": sentences[0], "relevant": True})
    ada.post(f"{topic}/terms/", {"term": "applies", "in_query": True})
    fact = ada.all(f"{topic}/facts/")[0]
    verdict = {"rule": fact["rule"], "sentence": fact["source"]["id"], "key": fact["key"]}
    ada.post(f"{topic}/facts/", verdict | {"status": "accepted"})
    ada.call("PATCH", f"{topic}/", {"left_out": [ada.all(f"{path}/corpora/")[0]["id"]]})
    label = {"column": "deprel", "value": "dep", "description": "Not this one."}
    ada.browser.post(f"/{path}/settings/labels/", label)
    ada.browser.post(f"/audits/{ids['audits']}/correct/")
    ada.upload(project, [with_frames(norm("tenants", "shall"), [deontic("Obligation")])], "train")
    ada.post(f"batches/{ada.post(f'{path}/batches/', {'rules': RULE})['id']}/apply/")
    copy = edited(ada.export(ids["corpora"]).split("\n\n")[1] + "\n\n", 1, lemma="article")
    apply(ada, preview(ada, f"corpora/{ids['corpora']}/revise/", copy))
    ada.change_project(project, double_share=100)
    [double] = ada.sentence_ids(ada.upload(project, numbered(1, start=950)))
    bea.edit(double, 1, lemma="article")
    ada.change_project(project, double_share=0)
    ada.upload(project, blanked(news(26, 28)), name="bare")
    ada.post(f"{path}/assignments/", {"user": "bea", "count": 1})
    ada.work()
    preview(ada, f"corpora/{ids['corpora']}/revise/", edited(copy, 3, lemma="apply"))
    Worker.objects.create(host="laptop", queue="short", seen=timezone.now())
    return project


def faults(ada, bea):
    """Small projects in which the gold data has gone wrong, or is right in an unusual way."""
    made = {}

    def start(name, content=None, role="correct", **settings):
        project = ada.new_project(name=name, **settings)
        ada.post(f"projects/{project}/members/", {"user": "bea", "role": "annotator"})
        corpus = ada.upload(project, content or [tree("Go/VERB/0/root home/NOUN/1/obl")], role)
        made[name] = {"project": project, "corpus": corpus}
        return project, corpus, ada.sentence_ids(corpus)[0]

    def relabel(project):
        rules = "pattern { e: V -[obl]-> X } commands { e.label = obj }"
        batch = ada.post(f"projects/{project}/batches/", {"rules": rules})["id"]
        ada.post(f"batches/{batch}/apply/")

    def set_roles(corpus, *roles):
        for role in roles:
            ada.call("PATCH", f"corpora/{corpus}/", {"role": role})

    project, _, sentence = start("sent back after a batch")
    bea.edit(sentence, 1)
    relabel(project)
    act(ada, sentence, "review", accept=False)

    project, _, sentence = start("review on and off after a batch")
    bea.edit(sentence, 1)
    relabel(project)
    for required in (True, False):
        ada.change_project(project, require_review=required)

    for name, size, approved in (("test data and back", 5, 3), ("all test data and back", 20, 20)):
        _, corpus, _ = start(name, numbered(size))
        ada.approve_all(ada.sentences(corpus)[:approved], numbered(approved))
        set_roles(corpus, "test", "correct")

    _, corpus, sentence = start("corrected as test data", numbered(2), "test")
    bea.edit(sentence, 1)
    set_roles(corpus, "correct")

    _, _, sentence = start("moved by hand")
    bea.edit(sentence, 1)
    ada.post(f"sentences/{sentence}/move/", {"split": "dev"})

    project, _, sentence = start("an approval waits over an earlier one")
    bea.edit(sentence, 1, lemma="early")
    ada.change_project(project, require_review=True)
    bea.edit(sentence, 1, lemma="waiting")
    relabel(project)

    project, _, sentence = start("a draft over training data", role="train")
    bea.edit(sentence, 1, lemma="unsure", approve=False)
    relabel(project)

    _, _, sentence = start("adjudicated in the editor", double_share=100)
    for person, label in ((ada, "obl"), (bea, "obj")):
        person.edit(sentence, 2, deprel=label)
    copies = [each["id"] for each in ada.get(f"sentences/{sentence}/adjudication/")["annotations"]]
    act(ada, sentence, "adjudication", version=1, annotations=copies, picks=[0], approve=False)
    ada.edit(sentence, 1)

    _, corpus, sentence = start("split, merged and excluded", numbered(3), "train")
    act(ada, sentence, "merge", conllu=conllu(*numbered(1)), following_version=1)
    last = ada.sentence_ids(corpus)[-1]
    act(ada, last, "split", conllu=ada.open(last)["conllu"], before=3)
    act(ada, last, "status", status="excluded")
    return made


def answers(ada, project):
    path = f"projects/{project}"
    corpora = [each["id"] for each in ada.all(f"{path}/corpora/")]
    release = ada.all(f"{path}/releases/")[0]["id"]
    download = ada.browser.get(f"/api/v1/releases/{release}/download/").getvalue()
    exports = [
        f"corpora/{corpus}/export/?{query}"
        for corpus in corpora
        for query in ("", "status=approved", "split=train", "split=test")
    ]
    return {
        "project": project,
        "exports": {each: ada.send("GET", each).text for each in exports},
        "release": [release, hashlib.sha256(download).hexdigest()],
        "serving": ada.serving(project)["id"],
    }


def write_model(ada, serving):
    (FOLDER / "model.zip").write_bytes(
        ada.browser.get(f"/api/v1/models/{serving}/download/").getvalue()
    )
    (FOLDER / "words.conllu").write_text(conllu(*blanked(news(0, 6))))
    output = ["-o", str(FOLDER / "parsed.conllu"), "--model", str(FOLDER / "model.zip")]
    call_command("parse", str(FOLDER / "words.conllu"), *output)


def main():
    random.seed(0)
    call_command("migrate", verbosity=0)
    ada, bea = Member("ada", is_superuser=True), Member("bea")
    project = one_of_everything(ada, bea)
    said = answers(ada, project)
    write_model(ada, said["serving"])
    said["faults"] = faults(ada, bea)
    Job.objects.filter(state="pending").delete()
    said["waiting import"] = ada.start_upload(project, numbered(2, start=970))
    User.objects.update(password="!")
    apps.get_model("sessions", "Session").objects.all().delete()
    tables = apps.get_app_config("annotator").get_models(include_auto_created=True)
    empty = {each._meta.model_name for each in tables if not each.objects.exists()}
    assert empty == {"user_groups", "user_user_permissions"}, empty
    with redirect_stdout(None):
        call_command("backup", FOLDER / "backup.zip")
    (FOLDER / "answers.json").write_text(json.dumps(said, indent=1))
    connection.cursor().execute("VACUUM")
    connection.close()

    def anonymous(member):
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    names = "data/treemend.sqlite3 data/files backup.zip model.zip words.conllu parsed.conllu"
    with tarfile.open(Path(__file__).with_name("first_version.tar.xz"), "w:xz") as archive:
        for name in (*names.split(), "answers.json"):
            archive.add(FOLDER / name, name, filter=anonymous)


main()
