from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import ParserModel
from tests.domains import correct_statutes, news, two_domain_project
from tests.in_process import Member


def test_the_winner_on_dev_becomes_the_recipe_of_the_next_full_training(ada):
    project, corpus = two_domain_project(ada)
    correct_statutes(ada, project, corpus)
    serving = ada.serving(project)
    body = {"target": "law", "regimes": ["target", "source"], "seconds": 10}
    started = ada.post(f"projects/{project}/experiments/", body)
    assert ada.send("POST", f"experiments/{started['id']}/adopt/").status == 400
    ada.result(started)
    assert ada.serving(project) == serving

    summary, by_test = ada.get(f"projects/{project}/analyses/regimes/")["tables"]
    standings = {row["label"]: row["values"][3] for row in summary["rows"]}
    assert standings == {"Source only": "worse", "Target only": "winner"}
    assert "Target test, eu: Target only" in [row["label"] for row in by_test["rows"]]

    assert ada.post(f"experiments/{started['id']}/adopt/") == {"regime": "target", "target": "law"}
    trained = ada.result(ada.post(f"projects/{project}/train/"))["model"]
    learned = load_parser(ParserModel.objects.get(pk=trained)).learned
    assert learned
    assert learned.isdisjoint(sentence.text_hash for sentence in news(0, 20))

    ada.call("DELETE", f"projects/{project}/recipe/")
    assert ada.get(f"projects/{project}/recipe/") == {}


def test_an_experiment_without_target_trees_is_refused_at_once(ada, project):
    ada.upload(project, news(0, 12), "train", domain="news")
    answer = ada.send("POST", f"projects/{project}/experiments/", {"target": "law"})
    assert answer.status == 400
    assert "There are 0 in law and 12 elsewhere" in answer.json["detail"]


def test_a_manager_starts_and_cancels_an_experiment_and_a_viewer_only_looks(ada, project):
    ada.upload(project, news(0, 12), "train", domain="news")
    ada.upload(project, news(12, 24), "train", domain="sport")
    started = ada.post(f"projects/{project}/experiments/", {"target": "sport"})
    ada.post(f"jobs/{started['job']}/cancel/")

    bob = Member("bob")
    page = f"/projects/{project}/analyses/regimes/"
    assert bob.browser.get(page).status_code == 404
    assert bob.send("POST", f"experiments/{started['id']}/adopt/").status == 404
    ada.post(f"projects/{project}/members/", {"user": "bob", "role": "viewer"})
    assert "stopped before its end (cancelled)" in bob.browser.get(page).text
    assert bob.send("POST", f"projects/{project}/experiments/", {"target": "sport"}).status == 403
    assert bob.send("POST", f"experiments/{started['id']}/adopt/").status == 403
