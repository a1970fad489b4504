"""The loop, with the real parser on short sentences."""

import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.db.transaction import atomic

from annotator.capabilities import LONG, SHORT
from annotator.corpora.models import Sentence
from annotator.learning.actions.predictions import store_proposals
from annotator.learning.jobs import model_files, training, updating
from annotator.learning.models import ParserModel
from annotator.learning.queries.cascades import Cascade
from annotator.nlp.parsing.training import Settings
from annotator.nlp.treebank.reading import read_sentence
from tests.in_process import run_one_job
from tests.learning.short_statutes import EVERYDAY, STATUTES, TEST
from tests.samples import blanked, conllu, edited, numbered


@pytest.fixture(scope="module")
def first_parser():
    return training.train(EVERYDAY, Settings())


@pytest.fixture
def trained(ada, project, first_parser, monkeypatch):
    """The id of a corpus to correct, in a project with a model and test data."""
    ada.upload(project, TEST, "test", domain="statute")
    ada.upload(project, EVERYDAY, "train", domain="everyday")
    corpus = ada.upload(project, blanked(STATUTES), domain="statute")
    with monkeypatch.context() as once:  # the same training for every test would take a minute
        once.setattr(updating, "train", lambda *_, **__: first_parser)
        ada.work()
    return corpus


def correct(ada, corpus, start, end):
    ada.approve_all(ada.sentences(corpus)[start:end], STATUTES[start:end])


def test_a_burst_of_approvals_makes_one_better_model_that_parses_the_queue(ada, project, trained):
    before = len(ada.jobs(project, kind="update"))
    correct(ada, trained, 0, 15)
    ada.work()
    assert len(ada.jobs(project, kind="update")) == before + 1
    newer, first = ada.models(project)
    assert (newer["serving"], newer["sentences"], newer["parent"]) == (True, 80, first["id"])
    new_score, old_score = (row["scores"]["LAS"] for row in ada.evaluations(project, split="test"))
    assert new_score > old_score
    waiting = ada.open(ada.sentence_ids(trained)[-1])
    assert (waiting["version"], waiting["source"]) == (1, "parser")
    assert waiting["proposal"]["model"] == newer["id"]


def test_the_parser_fills_blanks_and_overwrites_neither_people_nor_uploads(ada, project, trained):
    odd = read_sentence(edited(conllu(STATUTES[0]), 1, deprel="odd", upos="_"))
    kept, replaced = (ada.upload(project, [odd], reparse=choice) for choice in ("false", "true"))
    opened = ada.open(ada.sentence_ids(trained)[-1])
    draft = ada.save(opened, edited(opened["conllu"], 1, head="_"), approve=False).json
    correct(ada, trained, 1, 3)
    ada.work()
    assert ada.open(draft["id"])["conllu"] == draft["conllu"]
    first_words = [
        read_sentence(ada.open(ada.sentence_ids(c)[0])["conllu"]).words[0] for c in (kept, replaced)
    ]
    assert [(word.upos, word.deprel == "odd") for word in first_words] == [
        ("DET", True),
        ("DET", False),
    ]
    assert ada.export(kept) == conllu(odd)
    assert "# proposal = by Treemend's parser, model 2" in ada.export(kept, "proposals=true")


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "", None, 200),
        ("GET", "next/", None, 200),
        ("POST", "status/", {"version": 1, "status": "skipped"}, 200),
        ("POST", "status/", {"version": 7, "status": "skipped"}, 409),
        ("POST", "move/", {"split": "dev"}, 200),
    ],
)
def test_a_proposal_that_is_replaced_during_a_request_does_not_fail_it(
    ada, project, trained, first_parser, method, path, body, expected
):
    first, model = ada.sentence_ids(trained)[0], ParserModel.objects.get()
    proposals, depth = list(first_parser.parse(STATUTES)), len(connection.savepoint_ids)
    rows = Sentence.objects.filter(corpus=trained).order_by("position")

    def parse_again_between_transactions(execute, sql, *arguments):
        if len(connection.savepoint_ids) == depth and sql.startswith("SELECT"):
            with atomic():
                pairs = dict(zip(rows.all(), proposals, strict=True))
                store_proposals(model, Cascade.of(model.project), pairs, atomic())
        return execute(sql, *arguments)

    with connection.execute_wrapper(parse_again_between_transactions):
        answer = ada.send(method, f"sentences/{first}/{path}", body)
    assert (answer.status, answer.json["source"]) == (expected, "parser")


def test_a_project_without_data_gets_a_model_from_its_first_approvals(ada, project):
    corpus = ada.upload(project, blanked(STATUTES))
    correct(ada, corpus, 0, 19)
    ada.work()
    assert ada.get(f"projects/{project}/status/")["sentences_needed"] == 1
    assert ada.open(ada.sentence_ids(corpus)[-1])["proposal"] is None
    correct(ada, corpus, 19, 20)
    ada.work()
    assert ada.serving(project)["sentences"] == 20
    assert ada.open(ada.sentence_ids(corpus)[-1])["source"] == "parser"


def test_a_save_during_an_update_makes_one_more(ada, project, trained, monkeypatch):
    update = updating.update

    def update_while_someone_saves(*arguments, **options):
        monkeypatch.undo()
        correct(ada, trained, 1, 4)
        return update(*arguments, **options)

    monkeypatch.setattr(updating, "update", update_while_someone_saves)
    correct(ada, trained, 0, 1)
    ada.work()
    assert [model["sentences"] for model in ada.models(project)] == [69, 66, 65]


def test_a_full_training_catches_up_with_the_updates_beside_it(ada, project, trained, monkeypatch):
    train = training.train

    def train_while_an_update_lands(*arguments, **options):
        correct(ada, trained, 0, 3)
        ada.work(queues=[SHORT])
        return train(*arguments, **options)

    monkeypatch.setattr(training, "train", train_while_an_update_lands)
    ada.post(f"projects/{project}/train/")
    assert run_one_job([LONG])
    models = [
        (model["kind"], model["sentences"], model["serving"]) for model in ada.models(project)
    ]
    assert models == [("full", 68, True), ("update", 68, False), ("first", 65, False)]


def test_a_model_that_is_worse_on_dev_is_kept_out(ada, project):
    ada.upload(project, TEST, "dev")
    corpus = ada.upload(project, STATUTES, "train")
    ada.work()
    spoiled = [
        each.with_words(word._replace(deprel="dep") for word in each.words) for each in STATUTES
    ]
    ada.approve_all(ada.sentences(corpus), spoiled)
    ada.work()
    rejected, first = ada.models(project)
    assert first["serving"] and "significantly worse" in rejected["reason"]
    assert len(ada.evaluations(project, split="dev")) == 2


def test_the_whole_curve_is_scored_again_even_for_pruned_models(ada, project, trained):
    correct(ada, trained, 0, 2)
    ada.work()
    ParserModel.objects.filter(number=1).update(file="")
    before = ada.evaluations(project)
    test_corpus = ada.all(f"projects/{project}/corpora/")[0]["id"]
    unreachable = TEST[0].with_words(word._replace(deprel="unheard") for word in TEST[0].words)
    ada.approve_all(ada.sentences(test_corpus)[:1], [unreachable])
    ada.work()
    after = ada.evaluations(project)
    assert len(ada.models(project)) == 2 and after[0]["series"] == after[1]["series"]
    assert all(
        new["scores"]["LA"] < old["scores"]["LA"] for new, old in zip(after, before, strict=True)
    )

    ada.upload(project, numbered(2), "test", domain="statute")
    ada.work()
    assert [row["sentences"] for row in ada.evaluations(project)] == [32, 30]


def test_a_test_set_that_the_model_has_learned_is_marked_and_retrained_without(
    ada, project, trained
):
    ada.upload(project, EVERYDAY[:5], "test", domain="everyday")
    ada.work()
    fresh, tainted = ada.models(project)
    assert (fresh["serving"], fresh["parent"], fresh["sentences"]) == (True, None, 60)
    overlaps = [
        (row["model"], row["overlap"]) for row in ada.evaluations(project, domain="everyday")
    ]
    assert overlaps == [(fresh["id"], 0), (tainted["id"], 5)]


def test_a_pinned_model_stays_and_old_files_are_pruned(ada, project, trained, monkeypatch):
    monkeypatch.setattr("annotator.learning.actions.history.NEWEST_FILES", 1)
    first = ada.serving(project)
    ada.post(f"models/{first['id']}/serve/", {"pin": True})
    for index in range(2):
        correct(ada, trained, index, index + 1)
        ada.work()
    newest, pruned, _ = models = ada.models(project)
    assert [(each["serving"], each["downloadable"]) for each in models] == [
        (False, True),
        (False, False),
        (True, True),
    ]
    assert newest["reason"] == "Model 1 is pinned."
    assert "pruned" in ada.send("POST", f"models/{pruned['id']}/serve/").json["detail"]
    assert ada.post(f"models/{newest['id']}/serve/")["serving"]


def test_a_downloaded_model_starts_another_project_and_parses_text(ada, project, trained):
    download = ada.browser.get(f"/api/v1/models/{ada.serving(project)['id']}/download/").getvalue()
    other = ada.new_project()
    ada.finished(
        ada.call("POST", f"projects/{other}/models/", form={"file": ("m.zip", download)})["job"]
    )
    ada.start_upload(other, blanked(STATUTES))
    job = ada.post(f"projects/{other}/parse/", {"text": "The dog barks. We left."})["job"]
    assert run_one_job()  # ahead of the import
    parsed = ada.get(f"jobs/{job}/")["result"]["conllu"]
    assert parsed.count("\t0\troot\t") == 2 and "\tThe\tthe\tDET\t" in parsed

    ada.upload(other, STATUTES, "train")
    ada.work()
    newest, *_, brought_in = ada.models(other)
    assert (newest["kind"], newest["parent"]) == ("full", brought_in["id"])


def test_a_damaged_model_is_named_and_the_serving_one_stays(ada, project, trained):
    serving = ada.serving(project)
    with zipfile.ZipFile(junk := io.BytesIO(), "w") as archive:
        archive.writestr("notes.json", "{}")
    upload = ada.call(
        "POST", f"projects/{project}/models/", form={"file": ("m.zip", junk.getvalue())}
    )
    assert ada.finished(upload["job"])["error"].startswith("m.zip: this is not a Treemend model")

    with default_storage.open(ParserModel.objects.get().file.name, "wb") as file:
        file.write(b"damaged")
    model_files._loaded.clear()
    correct(ada, trained, 0, 1)
    ada.work()
    assert "Model 1: the model is damaged" in ada.jobs(project, kind="update")[0]["error"]
    assert ada.serving(project) == serving
    ada.result(ada.post(f"projects/{project}/train/"))
    assert ada.serving(project)["number"] == 2


def test_training_on_nothing_says_what_is_missing(ada, project):
    assert (
        "needs 20 approved sentences"
        in ada.finished(ada.post(f"projects/{project}/train/")["job"])["error"]
    )
