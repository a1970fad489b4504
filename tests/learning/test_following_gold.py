"""Models and scores follow the gold, and settings that are changed back leave no trace."""

import csv
import io
import time
import zipfile

import pytest

from annotator.accounts.models import Project
from annotator.accuracy import jobs
from annotator.capabilities import LONG
from annotator.jobs.models import Job
from annotator.learning.actions import history
from annotator.learning.jobs import parsing, settings, training, updating
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import Evaluation, HeldOutParses, ParserModel, Snapshot
from annotator.learning.queries.lineage import learned_hashes
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.treebank.scoring import score
from tests.domains import news, statutes
from tests.in_process import run_one_job
from tests.samples import blanked, conllu, tree

NEWS = news(0, 22)
SECRET = tree("zanzibar/NOUN/2/nsubj chases/VERB/0/root quokka/NOUN/2/obj")
SUBTYPED = [tree(f"dog{n}/NOUN/2/nsubj:pass chases/VERB/0/root cat9/NOUN/2/obj") for n in range(4)]


@pytest.fixture(scope="module")
def first_parser():
    return train(NEWS, Settings(clock=lambda: 0.0))


@pytest.fixture
def corpora(ada, project, first_parser, monkeypatch):
    """A project with one model, trained on news and tested on law."""
    ids = {
        "news": ada.upload(project, NEWS, "train", domain="news"),
        "test": ada.upload(project, [*statutes(24, 28), *SUBTYPED], "test", domain="law"),
        "law": ada.upload(project, blanked(statutes(0, 12)), domain="law"),
    }
    with monkeypatch.context() as once:
        once.setattr(updating, "train", lambda *_, **__: first_parser)
        ada.work()
    return ids


def correct(ada, corpora, start, end):
    ada.approve_all(ada.sentences(corpora["law"])[start:end], statutes(start, end))
    ada.work()


def change(ada, corpus, **fields):
    ada.call("PATCH", f"corpora/{corpus}/", fields)
    ada.work()


def set_deleted(ada, corpus, deleted):
    answer = ada.browser.post(f"/corpora/{corpus}/{'delete' if deleted else 'restore'}/")
    assert answer.status_code == 302


def exclude(ada, sentence):
    body = {"version": ada.open(sentence)["version"], "status": "excluded"}
    ada.post(f"sentences/{sentence}/status/", body)


def curve(ada, project):
    keys = ("model", "split", "domain", "sentences", "scores")
    return [{key: row[key] for key in keys} for row in ada.evaluations(project)]


def serving_parser(project):
    return load_parser(Project.objects.get(pk=project).serving)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}


def test_deleted_text_leaves_the_model_unasked_and_no_download_holds_it(ada, project, corpora):
    secret = ada.upload(project, [SECRET], "train")
    ada.work()
    knowing = ada.serving(project)
    assert serving_parser(project).knows("quokka")

    set_deleted(ada, secret, True)
    refusal = ada.send("GET", f"models/{knowing['id']}/download/")
    assert (refusal.status, "deleted, excluded or sent back" in refusal.text) == (400, True)
    ada.work()
    fresh = ada.serving(project)
    assert (fresh["kind"], fresh["sentences"], fresh["downloadable"]) == ("full", 22, True)
    files = unzipped(ada.browser.get(f"/api/v1/models/{fresh['id']}/download/").getvalue())
    assert not any(b"quokka" in content for content in files.values())
    assert "left the gold" in ada.browser.get(f"/projects/{project}/models/").text

    set_deleted(ada, secret, False)
    assert ada.send("GET", f"models/{knowing['id']}/download/").status == 200


def test_a_release_waits_for_a_model_without_an_excluded_sentence(ada, project, corpora):
    (secret,) = ada.sentence_ids(ada.upload(project, [SECRET], "train"))
    ada.work()
    exclude(ada, secret)
    started = ada.post(f"projects/{project}/releases/", {"name": "1.0", "with_model": True})
    assert run_one_job([LONG])  # before any other job has noticed
    release = ada.result(started)["release"]
    archive = unzipped(ada.browser.get(f"/api/v1/releases/{release}/download/").getvalue())
    assert not any(b"quokka" in content for content in unzipped(archive["model.zip"]).values())
    assert ParserModel.objects.get(permanent=True).sentences == 22


def test_a_training_that_went_wrong_does_not_serve_even_without_dev_data(
    ada, project, corpora, monkeypatch
):
    wrong = [each.with_words(w._replace(deprel="dep") for w in each.words) for each in NEWS]
    monkeypatch.setattr(training, "train", lambda _, given, **__: train(wrong, given))
    ada.result(ada.post(f"projects/{project}/train/"))
    broken, first = ada.models(project)
    assert first["serving"] and broken["reason"].endswith("22 training sentences: much worse.")


def test_a_training_s_budget_does_not_run_while_it_waits(ada, project, corpora, monkeypatch):
    clocks = []

    def noted(**given):
        clocks.append(given["clock"])
        return Settings(**given)

    monkeypatch.setattr(settings, "Settings", noted)
    correct(ada, corpora, 0, 1)
    before = clocks[0]()
    time.sleep(0.4)
    assert clocks[0]() - before < 0.2


def test_a_roll_back_holds_until_there_is_new_data(ada, project, corpora):
    correct(ada, corpora, 0, 2)
    second, first = ada.models(project)
    ada.post(f"models/{second['id']}/serve/", {"pin": True})
    ada.post(f"projects/{project}/train/")
    ada.post(f"models/{first['id']}/serve/")
    change(ada, corpora["law"], name="Renamed")
    assert ada.serving(project)["id"] == first["id"]
    assert ada.models(project)[0]["reason"] == "A manager chose model 1, and no data is new since."

    correct(ada, corpora, 2, 3)
    assert (ada.serving(project)["parent"], ada.serving(project)["sentences"]) == (first["id"], 25)


def test_a_model_that_learned_test_text_is_replaced_once_it_is_unpinned(ada, project, corpora):
    first = ada.serving(project)["id"]
    ada.post(f"models/{first}/serve/", {"pin": True})
    ada.upload(project, NEWS[:1], "test", domain="news")
    ada.work()
    assert (ada.serving(project)["id"], ada.serving(project)["overlap"]) == (first, 1)
    ada.post(f"models/{first}/serve/", {"pin": False})
    ada.work()
    assert (ada.serving(project)["kind"], ada.serving(project)["overlap"]) == ("full", 0)


def test_each_score_is_the_measure_that_it_names_after_a_change_of_scheme(ada, project, corpora):
    gold = [*statutes(24, 28), *SUBTYPED]
    ud_series = ada.evaluations(project)[0]["series"]
    ada.change_project(project, scheme="own")
    correct(ada, corpora, 0, 2)
    assert {row["scheme"] for row in ada.evaluations(project)} == {"conllx"}
    assert ud_series not in {row["series"] for row in ada.evaluations(project)}

    ada.change_project(project, scheme="ud")
    assert ada.evaluations(project) == []
    ada.work()
    for row in ada.evaluations(project):
        parser = load_parser(ParserModel.objects.get(pk=row["model"]))
        parses = [proposal.sentence for proposal in parser.parse(gold)]
        assert (row["series"], row["scores"]) == (ud_series, score(gold, parses))
        assert row["scores"]["LAS"] > score(gold, parses, scheme="conllx")["LAS"]


def test_pruned_models_keep_their_points_through_deleting_and_renaming(ada, project, corpora):
    correct(ada, corpora, 0, 2)
    ParserModel.objects.filter(number=1).update(file="")
    ada.upload(project, statutes(30, 32), "test", domain="law")
    ada.work()
    before = curve(ada, project)
    assert [row["sentences"] for row in before] == [10, 8]

    for deleted in (True, False):
        set_deleted(ada, corpora["test"], deleted)
        ada.work()
    assert curve(ada, project) == before
    for domain in ("legal", "news", "law"):
        change(ada, corpora["test"], domain=domain)
    assert curve(ada, project) == before

    # As an upgrade leaves them: one point lost, one by the wrong measure, and no counts.
    Evaluation.objects.filter(model__number=1).delete()
    Evaluation.objects.update(scores={"LAS": 1}, packed_counts=b"")
    ParserModel.objects.update(scored_on="")
    change(ada, corpora["test"], domain="Law")
    assert curve(ada, project) == [row | {"domain": "Law"} for row in before]
    assert ada.get(f"corpora/{corpora['law']}/")["domain"] == "Law"
    table = ada.send("GET", f"projects/{project}/analyses/curve/csv/?table=models").text
    rows = list(csv.DictReader(io.StringIO(table.removeprefix("\ufeff"))))
    assert [(row["Outcome"], row["Series"]) for row in rows] == [
        ("serving", "2"),
        ("promoted", "1"),
    ]


def test_a_recipe_and_an_outside_parse_follow_their_domain(ada, project, corpora):
    ada.approve_all(ada.sentences(corpora["law"]), statutes(0, 12))
    body = {"target": "law", "regimes": ["target"], "seconds": 10}
    experiment = ada.post(f"projects/{project}/experiments/", body)
    ada.work()
    ada.post(f"experiments/{experiment['id']}/adopt/")
    form = {"file": ("rival.conllu", conllu(*statutes(24, 28), *SUBTYPED).encode())}
    side = ada.call("POST", f"projects/{project}/outside-parses/", form=form)["side"]

    for domain in ("legal", "news", "legal"):  # a renaming, then a merge and its undoing
        for corpus in ("test", "law"):
            change(ada, corpora[corpus], domain=domain)
        assert ada.get(f"projects/{project}/recipe/") == {"regime": "target", "target": domain}
    ada.result(ada.post(f"projects/{project}/train/"))
    newest = ada.models(project)[0]
    assert (newest["domains"], newest["sentences"], newest["words"]) == ({"legal": 12}, 12, 48)

    ada.upload(project, statutes(30, 32), "test", domain="legal")
    ada.work()
    compared = ada.get(f"projects/{project}/analyses/compare/?on=test/legal&first={side}")
    assert compared["warning"].startswith("Only the 8 of 10 sentences")

    set_deleted(ada, corpora["test"], True)
    cell = {"table": "regimes", "row": "Target only", "column": "Target test"}
    page = ada.browser.get(f"/projects/{project}/analyses/regimes/sentences/", cell).text
    assert "Deleted or merged since" in page and "Open in the editor" not in page


def test_an_experiment_that_is_cancelled_after_one_regime_has_no_winner(
    ada, project, corpora, monkeypatch
):
    def cancelled_after_one(*arguments):
        for outcome in run_regimes(*arguments):
            yield outcome
            ada.post(f"jobs/{started['job']}/cancel/")

    run_regimes = jobs.run_regimes
    monkeypatch.setattr(jobs, "run_regimes", cancelled_after_one)
    ada.upload(project, statutes(40, 52), "train", domain="law")
    body = {"target": "law", "regimes": ["source", "target"], "seconds": 10}
    started = ada.post(f"projects/{project}/experiments/", body)
    ada.work(queues=[LONG])
    (row,) = ada.get(f"projects/{project}/analyses/regimes/")["tables"][0]["rows"]
    assert (row["label"], row["values"][3]) == ("Source only", None)
    assert ada.send("POST", f"experiments/{started['id']}/adopt/").status == 400


def test_pages_promise_no_model_after_the_first_training_is_cancelled(ada, project):
    ada.upload(project, NEWS, "train")
    assert "on its way" in ada.browser.get(f"/projects/{project}/models/").text
    ada.post(f"jobs/{ada.jobs(project, kind='update')[0]['id']}/cancel/")
    for page in ("models", "corpora", "accuracy"):
        assert "first training was stopped" in ada.browser.get(f"/projects/{project}/{page}/").text


def test_history_thins_but_keeps_the_first_the_pinned_and_what_was_learned(
    ada, project, corpora, monkeypatch
):
    for name, value in {"NEWEST_FILES": 1, "NEWEST_SCORES": 2, "MOST_STRETCHES": 1}.items():
        monkeypatch.setattr(history, name, value)
    for index in range(6):
        correct(ada, corpora, index, index + 1)
        if index == 1:
            for pin in (True, False):
                ada.post(f"models/{ada.serving(project)['id']}/serve/", {"pin": pin})
    models = ada.models(project)
    assert [each["sentences"] for each in models] == list(range(28, 21, -1))
    kept = [each for each in models if not each["thinned"]]
    assert [each["number"] for each in kept] == [7, 6, 3, 1]
    assert [each["downloadable"] for each in kept] == [True, False, True, False]
    assert [row["model"] for row in ada.evaluations(project)] == [each["id"] for each in kept]
    assert HeldOutParses.objects.values("model").distinct().count() == 4
    texts = {each.text_hash for each in [*NEWS, *statutes(0, 6)]}
    assert learned_hashes(ParserModel.objects.get(number=7)) == texts


def test_snapshots_that_nothing_refers_to_are_pruned(ada, project, corpora):
    earlier = Evaluation.objects.get().snapshot_id
    ada.edit(ada.sentence_ids(corpora["test"])[0], 1, deprel="mark")
    ada.work()
    in_use = {ParserModel.objects.get().snapshot_id, Evaluation.objects.get().snapshot_id}
    assert set(Snapshot.objects.values_list("pk", flat=True)) == {earlier, *in_use}
    history.prune_snapshots()
    assert set(Snapshot.objects.values_list("pk", flat=True)) == in_use


def test_a_rule_with_too_many_matches_is_named_and_the_others_run(ada, project, corpora):
    long = tree(" ".join(f"w{n}" for n in range(60)))
    (sentence,) = ada.sentence_ids(ada.upload(project, [long]))
    rules = """
        rule wide { pattern { A []; B []; C []; D []; E [] } commands { A.upos = X } }
        rule narrow { pattern { A [form=w0] } commands { A.upos = SYM } }
    """
    ada.post(f"projects/{project}/rules/", {"rules": rules})
    ada.work()
    assert "\tw0\t" in (proposed := ada.open(sentence)["conllu"]) and "\tSYM\t" in proposed
    assert [rule["stopped"] for rule in ada.all(f"projects/{project}/rules/")] == [True, False]
    assert "The rule wide has too many" in ada.browser.get(f"/projects/{project}/cascade/").text

    topic = ada.post(f"projects/{project}/topics/", {"name": "Words"})["id"]
    wide = "pattern { A []; B []; C []; D []; E [] }"
    for text in (wide, '"w0"'):
        ada.post(f"topics/{topic}/rules/", {"text": text})
    facts = ada.get(f"topics/{topic}/facts/")
    assert [row["text"] for row in facts["results"]] == ["w0"]
    assert [rule["text"] for rule in facts["stopped"]] == [wide]


def test_a_long_text_gives_way_to_updates_and_a_person_has_a_share(
    ada, project, corpora, member, monkeypatch
):
    def send(person, text):
        return person.send("POST", f"projects/{project}/parse/", {"text": text})

    monkeypatch.setattr(parsing, "_TURN_SECONDS", 0)
    monkeypatch.setattr(parsing, "_WORDS_AT_ONCE", 1)
    started = send(ada, "dog1 chases cat1.\n\ndog2 chases cat2.\n\ndog3 chases cat3.").json
    ada.approve_all(ada.sentences(corpora["law"])[:1], statutes(0, 1))
    result = ada.result(started)
    assert result["model"] == ada.models(project)[0]["id"] != ada.models(project)[1]["id"]
    assert result["conllu"].count("# sent_id") == len(result["confidences"]) == 3

    bea = member("bea", "viewer")
    first, second, third = (send(bea, ", " * 100_000) for _ in range(3))
    assert (first.status, second.status, third.status) == (202, 202, 429)
    priorities = dict(Job.objects.values_list("pk", "priority"))
    update = Job.objects.filter(kind="update").first()
    assert priorities[first.json["job"]] < update.priority < priorities[second.json["job"]]
    assert send(ada, "dog1 chases cat1.").status == 202
