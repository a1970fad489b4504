"""Cases in which two features meet, and the gold data must still be what people approved."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from annotator.corpora.actions import restating, splits
from annotator.corpora.models import Revision, Sentence
from tests.in_process import run_one_job, training_trees
from tests.samples import conllu, edited, numbered, tree

pytestmark = pytest.mark.production
OBL = conllu(tree("Go/VERB/0/root home/NOUN/1/obl"))
OBJ = OBL.replace("obl", "obj")


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, OBL)


@pytest.fixture
def sentence(ada, corpus):
    return ada.sentence_ids(corpus)[0]


@pytest.fixture
def gold(ada, project, corpus):
    """Returns the gold data, on which the approved export and the training set must agree."""

    def read():
        exported = ada.export(corpus, "status=approved")
        assert conllu(*training_trees(project)) == exported
        return exported

    return read


def relabel(person, project):
    rules = "pattern { e: V -[obl]-> X } commands { e.label = obj }"
    batch = person.post(f"projects/{project}/batches/", {"rules": rules})["id"]
    person.post(f"batches/{batch}/apply/")
    return batch


def act(person, sentence, action, **body):
    version = person.open(sentence)["version"]
    return person.send("POST", f"sentences/{sentence}/{action}/", {"version": version, **body})


def set_role(ada, corpus, role):
    ada.call("PATCH", f"corpora/{corpus}/", {"role": role})


def states(ada, corpus):
    return [(row["status"], row["split"]) for row in ada.sentences(corpus)]


def test_a_tree_that_is_sent_back_after_a_batch_stops_being_gold(ada, project, sentence, gold):
    ada.edit(sentence, 1)
    relabel(ada, project)
    assert act(ada, sentence, "review", accept=False).json["status"] == "draft"
    assert gold() == ""
    assert ada.send("POST", f"projects/{project}/releases/", {"name": "1"}).status == 400


def test_a_batch_survives_turning_review_on_and_off(ada, project, sentence, gold):
    ada.edit(sentence, 1)
    relabel(ada, project)
    for required in (True, False):
        ada.change_project(project, require_review=required)
        assert gold() == ada.open(sentence)["conllu"] == OBJ


def test_a_batch_reaches_every_tree_that_can_become_gold(ada, project, sentence, gold):
    ada.change_project(project, require_review=True)
    ada.edit(sentence, 1, lemma="reviewed")
    act(ada, sentence, "review")
    ada.edit(sentence, 1, lemma="waiting")
    ada.edit(sentence, 1, lemma="draft", approve=False)
    batch = relabel(ada, project)
    assert gold() == edited(OBJ, 1, lemma="reviewed")
    ada.change_project(project, require_review=False)
    assert gold() == edited(OBJ, 1, lemma="waiting")
    ada.post(f"batches/{batch}/revert/")
    ada.change_project(project, require_review=True)
    assert gold() == edited(OBL, 1, lemma="reviewed")
    assert ada.open(sentence)["conllu"] == edited(OBL, 1, lemma="draft")


@pytest.mark.parametrize("by_review", [False, True])
def test_a_revert_spares_a_tree_that_was_checked_since(ada, project, sentence, gold, by_review):
    ada.edit(sentence, 1)
    batch = relabel(ada, project)
    assert (
        act(ada, sentence, "review") if by_review else ada.save(ada.open(sentence))
    ).status == 200
    ada.post(f"batches/{batch}/revert/")
    assert gold() == OBJ


def test_a_role_that_is_changed_back_leaves_splits_and_history_as_they_were(
    ada, project, monkeypatch
):
    monkeypatch.setattr(splits, "FIRST_APPROVALS", 3)
    corpus = ada.upload(project, numbered(30))
    rows = ada.sentences(corpus)
    ada.approve_all(rows[:12], numbered(12))
    ada.edit(rows[12]["id"], 1, form="Section", approve=False)
    act(ada, rows[13]["id"], "status", status="skipped")
    ada.post(f"sentences/{rows[14]['id']}/move/", {"split": "dev"})
    before, trained = states(ada, corpus), training_trees(project)
    revisions = Revision.objects.count()
    assert {split for _, split in before} == {"train", "dev", "test"}

    set_role(ada, corpus, "test")
    assert {split for _, split in states(ada, corpus)} == {"test"}
    assert training_trees(project) == []
    set_role(ada, corpus, "correct")
    assert (states(ada, corpus), training_trees(project)) == (before, trained)
    assert Revision.objects.count() == revisions


def test_a_large_corpus_changes_its_role_in_a_job_and_in_small_parts(ada, project, monkeypatch):
    monkeypatch.setattr(restating, "_AT_ONCE", 4)
    monkeypatch.setattr(restating, "_SENTENCES_A_TRANSACTION", 2)
    corpus = ada.upload(project, numbered(5))
    set_role(ada, corpus, "dev")
    [job] = ada.jobs(project, kind="restate")
    assert ada.send("POST", f"jobs/{job['id']}/cancel/").status == 400
    with CaptureQueriesContext(connection) as queries:
        assert run_one_job()
    writes = [q["sql"] for q in queries if "UPDATE annotator_sentence SET" in q["sql"]]
    assert [sql.partition(":")[0] for sql in writes] == ["2 times", "2 times", "1 times"]
    assert states(ada, corpus) == [("approved", "dev")] * 5


def test_deleting_and_restoring_test_data_leaves_the_planned_splits(ada, project):
    test, corpus = ada.upload(project, numbered(1, 99), "test"), ada.upload(project, numbered(30))
    before = states(ada, corpus)
    ada.browser.post(f"/corpora/{test}/delete/")
    assert states(ada, corpus) != before
    ada.browser.post(f"/corpora/{test}/restore/")
    assert states(ada, corpus) == before


def test_the_double_share_can_be_changed_back(ada, project):
    ada.change_project(project, double_share=30)
    corpus = ada.upload(project, numbered(30))
    before = set(Sentence.objects.double())
    for share, role in ((80, "train"), (30, "correct")):
        ada.change_project(project, double_share=share)
        set_role(ada, corpus, role)
    assert set(Sentence.objects.double()) == before != set()


def test_earlier_approvals_stay_gold_under_review_and_are_counted_truly(ada, project):
    corpus = ada.upload(project, numbered(4))
    rows = ada.sentences(corpus)
    ada.approve_all(rows[:3], numbered(3))
    ada.change_project(project, require_review=True)
    act(ada, rows[0]["id"], "review")
    ada.edit(rows[3]["id"], 1)
    page = ada.browser.get(f"/projects/{project}/releases/").text
    assert "1 sentence is reviewed." in page
    assert "2 sentences are approved but not reviewed: approvals from before" in page
    for required, count in ((True, 3), (False, 4), (True, 3)):
        ada.change_project(project, require_review=required)
        assert ada.export(corpus, "status=approved") == conllu(*numbered(count))


def test_under_review_only_a_reviewer_takes_a_sentence_out_of_the_gold(
    ada, member, project, sentence, gold
):
    bea = member("bea")
    ada.change_project(project, require_review=True)
    bea.edit(sentence, 1)
    act(ada, sentence, "review")
    refusals = [
        act(bea, sentence, "status", status="excluded"),
        act(bea, sentence, "split", conllu=OBL, before=2),
    ]
    assert [(each.status, "Ask a reviewer" in each.text) for each in refusals] == [(400, True)] * 2
    assert gold() == OBL
    act(ada, sentence, "status", status="excluded")
    assert act(bea, sentence, "status", status="restored").status == 400
    assert gold() == ""


def test_a_sentence_returns_to_its_annotator_with_the_reason(ada, member, project, sentence):
    bea = member("bea")
    bea.edit(sentence, 1)
    ada.edit(sentence, 1)  # Approve and next
    act(ada, sentence, "review", accept=False, reason="It is an object.")
    hers, reviewers = (each.browser.get(f"/projects/{project}/team/").text for each in (bea, ada))
    assert "Assigned to me" in hers and "It is an object." in hers
    assert "Nothing waits" in reviewers
    assert bea.open(sentence)["sent_back_by"] == "ada"


def test_an_adjudication_finished_in_the_editor_is_reviewed(ada, member, project, sentence, gold):
    ada.change_project(project, double_share=100, require_review=True)
    for person, label in ((member("bea"), "obl"), (member("cem"), "obj")):
        person.edit(sentence, 2, deprel=label)
    ids = [each["id"] for each in ada.get(f"sentences/{sentence}/adjudication/")["annotations"]]
    act(ada, sentence, "adjudication", annotations=ids, picks=[0], approve=False)
    assert ada.edit(sentence, 2, deprel="advmod")["status"] == "reviewed"
    assert gold() == edited(OBL, 2, deprel="advmod")


@pytest.mark.parametrize(
    "cells", [{"upos": "foo bar"}, {"deps": "zzz|1:obl"}, {"deps": "99:x"}, {"deprel": "a b"}]
)
def test_a_malformed_cell_is_refused_unless_it_was_uploaded(ada, project, sentence, cells):
    malformed = edited(OBL, 2, **cells)
    answer = ada.save(ada.open(sentence), malformed, approve=False)
    assert (answer.status, answer.json["problems"][0]["word"]) == (400, "2")
    assert act(ada, sentence, "split", conllu=malformed, before=2).status == 400
    [uploaded] = ada.sentence_ids(ada.upload(project, malformed))
    assert ada.edit(uploaded, 1, lemma="go")["status"] == "approved"


def test_an_approved_typo_does_not_become_an_allowed_ud_label(ada, project, sentence):
    ada.upload(project, OBL.replace("obl", "comp:obj"), "test")
    ada.edit(sentence, 1, xpos="Vm")
    ada.edit(sentence, 2, upos="noun", deprel="amdo")
    labels = ada.get(f"projects/{project}/inventory/")
    offered = {each["value"] for column in ("upos", "xpos", "deprel") for each in labels[column]}
    assert offered & {"noun", "amdo", "Vm", "comp:obj"} == {"Vm", "comp:obj"}


@pytest.mark.parametrize(
    "fields",
    [{"status": "new"}, {"status": "reviewed"}, {"approved": None}, {"annotators": 2}],
    ids=str,
)
def test_the_database_refuses_a_state_that_no_history_gives(ada, sentence, fields):
    ada.edit(sentence, 1)
    with pytest.raises(IntegrityError), transaction.atomic():
        Sentence.objects.update(**fields)
