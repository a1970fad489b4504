"""The starter on the site, with the tests' tiny encoder."""

import pytest

from annotator.accounts.models import Project
from annotator.capabilities import SHORT
from annotator.corpora.models import Prediction
from annotator.learning.jobs import starter, training
from annotator.learning.jobs.model_files import load_parser
from annotator.nlp.treebank.reading import read_sentence
from tests.domains import news
from tests.in_process import run_one_job
from tests.parsing.toy import changed, everyday, statutes
from tests.samples import blanked, conllu


def opened(ada, corpus, index=-1):
    return read_sentence(ada.open(ada.sentence_ids(corpus)[index])["conllu"])


def notice(ada, project):
    return ada.get(f"projects/{project}/status/")["notice"]


def summary(ada, project):
    return [(each["kind"], bool(each["encoder"]), each["serving"]) for each in ada.models(project)]


def relabelled(sentence):
    return sentence.with_words(w._replace(deprel=w.deprel.upper()) for w in sentence.words)


def test_the_first_sentence_opens_parsed_and_the_first_approval_teaches(tiny_starter, ada):
    project, gold = ada.new_project(), statutes(12)
    corpus = ada.upload(project, blanked(gold))
    while not Prediction.objects.exists():
        assert run_one_job()
    first = ada.open(ada.sentence_ids(corpus)[0])
    assert (first["source"], first["proposal"]["model_number"]) == ("parser", 1)
    assert load_parser(Project.objects.get().serving).is_starter

    ada.approve_all(ada.sentences(corpus)[:1], gold[:1])
    ada.work()
    assert summary(ada, project) == [("first", True, True), ("starter", True, False)]
    assert "aux" in load_parser(Project.objects.get().serving).model.vocabulary.relations

    row = ada.sentences(corpus)[0]
    ada.post(f"sentences/{row['id']}/status/", {"version": row["version"], "status": "excluded"})
    ada.work()
    assert (ada.serving(project)["kind"], ada.serving(project)["downloadable"]) == ("starter", True)


def test_offline_the_small_parser_serves_until_the_encoder_is_there(offline, ada, request):
    project = ada.new_project()
    assert run_one_job([SHORT])
    assert "is downloading" in notice(ada, project)
    ada.upload(project, everyday(20), "train")
    ada.upload(project, statutes(3), "test")
    ada.work()
    assert summary(ada, project) == [("first", False, True)]
    page = ada.browser.get(f"/projects/{project}/corpora/").text
    assert "could not be downloaded" in page and "Try again" in page
    assert len(ada.jobs(project, kind="encoder")) == 1

    request.getfixturevalue("tiny_starter")
    ada.post(f"projects/{project}/encoder/")
    ada.work()
    assert summary(ada, project) == [("full", True, True), ("first", False, False)]
    assert notice(ada, project) == ""
    [headline] = ada.browser.get(f"/projects/{project}/accuracy/").context["headlines"]
    assert [result.number for result in headline.curve.results] == [2], "without the stand-in"


def test_an_older_project_moves_over_only_when_the_starter_wins_on_dev(ada, request):
    project, sentences = ada.new_project(), everyday(60)
    ada.upload(project, [each for each in sentences[:40] if len(each.words) < 9][:20], "train")
    ada.work()
    request.getfixturevalue("tiny_starter")
    ada.change_project(project, language="en-GB")
    ada.work()
    assert summary(ada, project) == [("first", False, True)]

    ada.upload(project, [each for each in everyday(150, seed=1) if len(each.words) > 8][:20], "dev")
    ada.work()
    challenger, small = ada.models(project)
    scores = [row["scores"]["LAS"] for row in ada.evaluations(project, split="dev")]
    assert challenger["reason"].startswith("It builds on the starter")
    assert (challenger["serving"], small["serving"]) == (
        scores[0] > scores[1],
        scores[0] <= scores[1],
    )


def test_another_scheme_gets_no_ud_label(tiny_starter, ada):
    project, gold = ada.new_project(), [relabelled(each) for each in everyday(24)]
    corpus = ada.upload(project, blanked(gold))
    ada.work()
    assert opened(ada, corpus).words[-1].deprel == "punct"
    ada.change_project(project, scheme="own")
    ada.work()
    assert {word.deprel for word in opened(ada, corpus).words} == {"_"}
    assert "only UD's labels" in notice(ada, project)

    ada.approve_all(ada.sentences(corpus)[:6], gold[:6])
    ada.work()
    assert ada.serving(project)["encoder"]
    assert all(word.deprel.isupper() for word in opened(ada, corpus).words)


def test_noise_is_not_proposed_and_the_better_parser_serves(tiny_starter, ada, monkeypatch):
    """The tiny starter is sure of everything, so its doubt about this language is simulated."""
    monkeypatch.setattr(starter, "is_noise", lambda _, sentences: bool(sentences))
    monkeypatch.setattr(training, "DOUBTFUL_UAS", 101)
    project, gold = ada.new_project(language="xx"), news(0, 24)
    ada.work()
    corpus = ada.upload(project, blanked(gold))
    ada.work()
    assert ada.serving(project) is None and opened(ada, corpus).words[0].head == "_"
    assert "too unsure" in ada.browser.get(f"/projects/{project}/accuracy/").text

    ada.approve_all(ada.sentences(corpus)[:20], gold[:20])
    ada.work()
    winner, loser, *_ = ada.models(project)
    assert winner["serving"] and winner["reason"].startswith(loser["reason"])
    assert loser["reason"].startswith("On 4 set-aside sentences")
    assert {bool(winner["encoder"]), bool(loser["encoder"])} == {True, False}
    assert (winner["sentences"], loser["sentences"]) == (20, 16)


@pytest.mark.parametrize("by_batch", [False, True])
def test_a_corrected_lemma_wins_with_the_next_model(ada, project, by_batch):
    learned = [changed(each, 2, lemma="chasse") for each in news(0, 20)]
    corpus = ada.upload(project, learned, "train")
    waiting = ada.upload(project, blanked(news(20, 21)))
    ada.work()
    assert opened(ada, waiting).words[1].lemma == "chasse"
    if by_batch:
        rule = "pattern { X [lemma=chasse] } commands { X.lemma = chase }"
        batch = ada.post(f"projects/{project}/batches/", {"rules": rule, "status": "approved"})
        ada.post(f"batches/{batch['id']}/apply/")
    else:
        ada.edit(ada.sentence_ids(corpus)[0], 2, lemma="chase")
    ada.work()
    assert opened(ada, waiting).words[1].lemma == "chase"


def test_an_imported_lexicon_reaches_the_proposals_and_later_models(tiny_starter, ada):
    def send(content):
        form = {"file": ("nouns.tsv", content)}
        return ada.finished(
            ada.call("POST", f"projects/{project}/imported-lexicon/", form=form)["job"]
        )

    project, (taught, sentence) = ada.new_project(), everyday(2)
    geese = changed(sentence, len(sentence.words) - 1, form="geese")
    corpus = ada.upload(project, blanked([taught, geese]))
    ada.work()
    assert send(b"one column\n")["error"].startswith("nouns.tsv:1:")
    assert send(b"geese\tgoose\n")["result"] == {"entries": 1}
    ada.work()
    assert opened(ada, corpus).words[-2].lemma == "goose"
    assert "nouns.tsv" in ada.browser.get(f"/projects/{project}/models/").text

    ada.save(ada.sentences(corpus)[0], conllu(taught))
    ada.work()
    assert (ada.serving(project)["sentences"], opened(ada, corpus).words[-2].lemma) == (1, "goose")
    ada.call("DELETE", f"projects/{project}/imported-lexicon/")
    ada.work()
    assert ada.get(f"projects/{project}/imported-lexicon/")["entries"] == 0
    assert opened(ada, corpus).words[-2].lemma != "goose"
