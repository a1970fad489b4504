"""Listening and parse keys, with the inference server in a thread of the test's process."""

import threading

import pytest
import requests
from django.test import Client
from waitress import create_server

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.writing import write_sentence
from annotator.parsing.server import application
from tests.domains import news

BARE = news(30, 31)[0].without_annotation()
FORM = {"data": "dog1 chases cat2", "input": "horizontal", "tagger": "", "parser": ""}


@pytest.fixture
def server(settings, transactional_db):
    running = create_server(application, host="127.0.0.1", port=0, threads=1)
    threading.Thread(target=running.run, daemon=True).start()
    settings.INFERENCE_URL = f"http://127.0.0.1:{running.effective_port}"
    yield settings.INFERENCE_URL
    running.task_dispatcher.shutdown()


@pytest.fixture
def sentence(ada, project):
    ada.upload(project, news(0, 22), "train")
    [pk] = ada.sentence_ids(ada.upload(project, [BARE]))
    ada.work(project)
    return pk


def listen(person, sentence, tree):
    return person.send("POST", f"sentences/{sentence}/listen/", {"conllu": write_sentence(tree)})


def test_the_parser_proposes_only_what_is_undecided_and_saves_nothing(server, ada, sentence):
    before = ada.open(sentence)
    decided = BARE.with_words([BARE.words[0]._replace(upos="PROPN", head="3", deprel="nmod")])
    heard = listen(ada, sentence, decided).json
    first, second, _ = read_sentence(heard["conllu"]).words
    assert (first.upos, first.head, first.deprel) == ("PROPN", "3", "nmod")
    assert (second.upos, len(heard["guesses"])) == ("VERB", 3)
    assert ada.open(sentence) == before
    assert requests.post(f"{server}/listen", json={}, timeout=60).status_code == 403


def test_without_the_server_the_answers_say_so(ada, project, sentence):
    assert listen(ada, sentence, BARE).status == 503
    url = ada.post(f"projects/{project}/parse-keys/")["url"]
    assert Client().post(f"{url}/process", FORM).status_code == 503


def test_a_key_parses_with_the_projects_rules_until_it_is_revoked(server, ada, project, sentence):
    rule = "rule r { pattern { X [upos=VERB] } commands { X.Mood = Ind } }"
    ada.post(f"projects/{project}/rules/", {"rules": rule})
    key = ada.post(f"projects/{project}/parse-keys/", {"name": "editor"})
    stranger = Client(enforce_csrf_checks=True)
    name = stranger.get(f"{key['url']}/models").json()["default_model"]
    answer = stranger.post(f"{key['url']}/process", FORM).json()
    verb = read_sentence(answer["result"]).words[1]
    assert (answer["model"], verb.head, verb.feats) == (name, "0", "Mood=Ind")
    assert stranger.post(f"{key['url']}/process", {"data": "1\ta\tb\n"}).status_code == 400
    assert "url" not in ada.all(f"projects/{project}/parse-keys/")[0]
    ada.call("DELETE", f"parse-keys/{key['id']}/")
    assert stranger.post(f"{key['url']}/process", FORM).status_code == 404


def test_a_key_ends_when_its_maker_leaves(ada, project, member):
    url = member("bea", "manager").post(f"projects/{project}/parse-keys/")["url"]
    assert b"no model yet" in Client().get(f"{url}/models").content
    ada.user.memberships.model.objects.filter(user__username="bea").delete()
    assert Client().get(f"{url}/models").status_code == 404
