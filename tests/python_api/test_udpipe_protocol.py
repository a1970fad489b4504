"""`treemend api`, with expected values from UDPipe's API reference and user's manual."""

import subprocess

import conllu
import pytest
import requests

from tests.commandline import COMMAND
from tests.installation import free_port, wait_for

TEXT = "the cats greet  the judge.\n\nthe dogs help the clerk."
ALL = {"tokenizer": "", "tagger": "", "parser": ""}


@pytest.fixture(scope="module")
def service(model):
    url = f"http://127.0.0.1:{(port := free_port())}"
    arguments = [*COMMAND, "api", "--model", model, "--port", str(port)]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        assert wait_for(lambda: url in server.stderr.readline() or server.poll()) is True
        yield url
        server.terminate()


def process(service, data, **parameters):
    answer = requests.post(f"{service}/process", {"data": data, **parameters}, timeout=60)
    assert answer.ok, answer.text
    return answer.json()["result"]


def column(result, name):
    return [token[name] for token in conllu.parse(result)[0]]


def test_models_lists_the_one_model(service):
    assert requests.get(f"{service}/models", timeout=60).json() == {
        "models": {"toy": ["tokenizer", "tagger", "parser"]},
        "default_model": "toy",
    }


def test_parameters_come_in_the_address_a_form_or_a_file(service):
    expected = process(service, TEXT, **ALL)
    assert column(expected, "head") == [2, 3, 0, 5, 3, 3]
    by_address = requests.get(f"{service}/process?tokenizer&tagger&parser", {"data": TEXT})
    by_file = requests.post(f"{service}/process", ALL, files={"data": ("a.txt", TEXT.encode())})
    for answer in (by_address.json(), by_file.json()):
        assert answer == {"model": "toy", "acknowledgements": [], "result": expected}


def test_each_component_touches_only_its_own_columns(service):
    words = process(service, TEXT, tokenizer="")
    assert set(column(words, "upos")) == {"_"}
    tagged = process(service, words, tagger="")
    assert (column(tagged, "upos")[0], set(column(tagged, "head"))) == ("DET", {None})
    parsed = process(service, tagged.replace("\tPUNCT\t", "\tSYM\t"), parser="", tagger="none")
    assert (column(parsed, "upos")[-1], column(parsed, "head")[:3]) == ("SYM", [2, 3, 0])


def test_the_input_and_output_formats(service):
    vertical = "New York\nsleeps\n\nHi\n\n"
    horizontal = "New\xa0York sleeps\nHi\n"
    assert process(service, horizontal, input="horizontal", output="vertical") == vertical
    with_tags = vertical.replace("Hi", "Hi\tINTJ")
    assert process(service, with_tags, input="vertical", output="horizontal") == horizontal
    assert process(service, TEXT, tokenizer="", output="plaintext") == TEXT
    plain = process(service, TEXT, tokenizer="", output="plaintext=normalized_spaces")
    assert plain == "the cats greet the judge.\nthe dogs help the clerk.\n"
    assert process(service, " \n", **ALL) == ""


def test_the_tokenizers_options(service):
    ranged = process(service, TEXT, tokenizer="ranges;normalized_spaces")
    assert [misc["TokenRange"] for misc in column(ranged, "misc")][2:4] == ["9:14", "16:19"]
    assert "SpacesAfter" not in ranged
    lines = process(service, "Go. Stop.\nand on", tokenizer="presegmented", output="horizontal")
    assert [line.replace(" ", "") for line in lines.splitlines()] == ["Go.Stop.", "andon"]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "'data' is missing"),
        ({"data": "a", "output": "matxin"}, "Unknown output format 'matxin'"),
        ({"data": "1\tonly\ttwo\n"}, "data:1:"),
    ],
)
def test_a_refusal_is_plain_text(service, parameters, message):
    answer = requests.post(f"{service}/process", parameters, timeout=60)
    assert (answer.status_code, answer.headers["Content-Type"][:10]) == (400, "text/plain")
    assert message in answer.text
