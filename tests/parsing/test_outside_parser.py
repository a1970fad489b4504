"""A project that takes its proposals from a service on loopback, which can also misbehave."""

import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from annotator.accounts.models import AllowedHost
from annotator.jobs.models import Job
from annotator.nlp.treebank.reading import read_sentence, read_text
from tests.domains import news
from tests.in_process import run_one_job
from tests.samples import blanked, conllu, tree


def parsed(sentence):
    """It takes the object for an oblique. Two words get a cycle, and a changed word."""
    first, verb, last = (word.form for word in sentence.words)
    verb += "!" * (last == "cat8")
    head = 1 if last == "cat7" else 0
    return tree(f"{first}/NOUN/2/nsubj {verb}/VERB/{head}/root {last}/PROPN/2/obl")


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body
        )
        data = form.get_payload()[0].get_payload()
        self.server.received += data
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps({"result": conllu(*map(parsed, read_text(data)))}).encode())


@pytest.fixture
def service():
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.status, server.received, server.host = 200, "", f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def shown(ada, sentence):
    return read_sentence(ada.open(sentence)["conllu"]).words[2].deprel


def test_its_trees_are_proposed_doubted_and_scored_and_never_replace_work(ada, project, service):
    ada.upload(project, news(0, 22), "train")
    ada.upload(project, news(22, 26), "test")
    corpus = ada.upload(project, blanked([*news(30, 32), *news(35, 36), *news(40, 41)]))
    good, edited, cyclic, reworded = ada.sentence_ids(corpus)
    ada.work(project)
    ada.edit(edited, 3, approve=False, deprel="iobj")
    address, body = f"projects/{project}/outside-parser/", {"url": f"http://{service.host}/"}
    assert "may not connect" in ada.send("PUT", address, body).text
    AllowedHost.objects.create(name=service.host)

    service.status = 302
    ada.call("PUT", address, body)
    while not ada.get(address)["error"]:
        assert run_one_job()
    assert "error 302" in Job.objects.get(kind="outside").error
    assert shown(ada, good) == "obj"

    service.status = 200
    ada.work(project)
    assert [shown(ada, each) for each in (good, edited, cyclic, reworded)] == [
        "obl",
        "iobj",
        "obj",
        "obj",
    ]
    subject, _, last = ada.open(good)["proposal"]["guesses"]
    assert subject["confidence"] > 0.8 > max(last["confidence"], last["upos"][0][1])
    assert "NOUN" not in service.received
    [row] = ada.get(address)["scores"]
    assert (row["scores"]["LAS"], row["serving"]["LAS"]) == (pytest.approx(66.67, abs=0.01), 100)
    assert b"66.67" in ada.browser.get(f"/projects/{project}/settings/tools/").content

    ada.call("DELETE", address)
    ada.work(project)
    assert [shown(ada, each) for each in (good, edited)] == ["obj", "iobj"]
