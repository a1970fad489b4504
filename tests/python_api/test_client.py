"""`treemend.Client` against a running site."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests

import treemend
from tests.domains import news
from tests.samples import conllu

ODD = "# a free comment\n# sent_id = a\n1\tHi\thi\tINTJ\t_\tB=1|B=2\t0\troot\t_\tx=\n\n"


@pytest.mark.production
def test_a_script_uploads_edits_exports_and_parses(site, tmp_path):
    client = treemend.Client(site.url, site.api._token)
    project = client.create_project("Script", "en", training_seconds=60)
    for name, text in {"odd": ODD, "news": conllu(*news(0, 22)), "bad": "1\tHi\n2\n"}.items():
        (tmp_path / f"{name}.conllu").write_text(text)
    with pytest.raises(treemend.ApiError, match=r"bad\.conllu"):
        client.upload(project, tmp_path / "bad.conllu")
    corpus = client.upload(project, tmp_path / "odd.conllu")

    [sentence] = client.sentences(corpus)
    sentence.tokens[0]["lemma"] = "hello"
    assert client.save(sentence).status == "draft"
    assert client.export(corpus) == ODD.replace("\thi\t", "\thello\t")
    with pytest.raises(treemend.ApiError) as conflict:
        client.save(sentence)
    assert conflict.value.status == 409

    trained = client.upload(project, tmp_path / "news.conllu", role="train")
    assert len(list(client.listing(f"corpora/{trained}/sentences/", page_size=5))) == 22
    site.api.work(project)
    nlp = treemend.load(client.download_model(project, tmp_path / "model.zip"))
    assert [word["head"] for word in nlp(["dog1", "chases", "cat2"])[0]] == [2, 0, 2]

    # The site's own inference server gives the same, in UDPipe's protocol.
    service = client.request("POST", f"projects/{project}/parse-keys/").json()["url"]
    form = {"data": "dog1 chases cat2", "input": "horizontal", "tagger": "", "parser": ""}
    result = requests.post(f"{service}/process", form, timeout=120).json()["result"]
    assert [word["head"] for word in treemend.Sentence.parse(result)] == [2, 0, 2]


def test_a_request_is_repeated_with_the_same_key_after_429():
    keys = []

    class Busy(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            keys.append(self.headers["Idempotency-Key"])
            self.send_response(429 if len(keys) < 2 else 201)
            self.end_headers()
            self.wfile.write(b'{"id": 7}')

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        client = treemend.Client(f"http://127.0.0.1:{server.server_port}", "token")
        assert client.create_project("Law", "it") == 7
        server.shutdown()
    assert len(keys) == 2
    assert keys[0] == keys[1]
