"""Fetching a public treebank, from a local server only."""

import io
from dataclasses import replace

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.treebank import public
from annotator.nlp.treebank.public import describe, download
from tests.treebank_server import LICENCE, README, treebank_server  # noqa: F401

NAME = "UD_Old_English-Toy"
TEST_FILE = "ang_toy-ud-test.conllu"
DATA = "1\tHwæt\t_\t_\t_\t_\t0\troot\t_\t_\n\n" * 5000


@pytest.fixture
def server(treebank_server):  # noqa: F811
    treebank_server.publish(NAME, {TEST_FILE: DATA})
    return treebank_server


def test_a_description_gives_language_licence_and_credit_without_fetching_data(server):
    treebank = describe(NAME, server.base_url)

    assert (treebank.name, treebank.language) == (NAME, "ang")
    assert (treebank.licence, treebank.licence_text) == ("CC BY-SA 4.0", LICENCE)
    assert treebank.contributors == ("Example Team", "Sample Group")
    assert [(file.name, file.role) for file in treebank.files] == [(TEST_FILE, "test")]
    assert not any(TEST_FILE in path for path in server.requests)


def test_training_parts_come_first_and_in_order(server):
    parts = ["test", "train-b-1", "dev", "train-a-2", "train-a-1", "model"]
    server.publish(NAME, {f"ang_toy-ud-{part}.conllu": DATA for part in parts})

    files = describe(NAME, server.base_url).files

    assert [file.name[11:-7] for file in files] == "train-a-1 train-a-2 train-b-1 dev test".split()
    assert [file.role for file in files] == ["train", "train", "train", "dev", "test"]


def test_a_readme_in_plain_text_with_crlf_serves_as_well(server):
    readme = README.replace("\n", "\r\n")
    server.publish(NAME, {TEST_FILE: DATA, "README.md": None, "README.txt": readme})

    assert describe(NAME, server.base_url).licence == "CC BY-SA 4.0"


def test_a_download_gives_the_files_bytes_with_rising_progress(server):
    target, shares = io.BytesIO(), []

    download(describe(NAME, server.base_url).files[0], target, shares.append)

    assert target.getvalue() == DATA.encode()
    assert len(shares) > 1 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    "name", ["", "Italian", "UD_Italian", "UD_Italian-ISDT/..", "UD_Italian-ISDT\n", "UD_A?b-C"]
)
def test_a_malformed_name_is_refused_before_any_request(server, name):
    with pytest.raises(InputError, match="such as UD_Italian-ISDT"):
        describe(name, server.base_url)
    assert server.requests == []


def test_an_unknown_treebank_says_where_to_check_the_name(server):
    with pytest.raises(InputError, match="no such release; check the name"):
        describe("UD_Elvish-Toy", server.base_url)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no data files"),
        ({TEST_FILE: DATA, "README.md": README.replace("text: yes", "text: no")}, "its words"),
        ({TEST_FILE: DATA, "LICENSE.txt": "x" * 1_000_001}, "over 1 MB"),
    ],
)
def test_an_unusable_treebank_is_refused_with_the_reason(server, files, message):
    server.publish(NAME, files)

    with pytest.raises(InputError, match=message):
        describe(NAME, server.base_url)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (b"<html>Sign in to the network</html>", "did not answer with a list of files"),
        (b'{"message": "hello"}', "did not answer with a list of files"),
        (lambda to: to.reply(403, b"", {"X-RateLimit-Remaining": "0"}), "too many requests"),
        (lambda to: to.reply(503, b""), "error 503; try again later"),
        (lambda to: to.reply(200, b"[", {"Content-Length": 99}), "broke off"),
        (lambda to: to.rfile.read(), "timed out"),
    ],
)
def test_a_failing_server_gets_a_message_with_the_cause(server, monkeypatch, answer, message):
    if message == "timed out":
        monkeypatch.setattr(public, "SILENCE_SECONDS", 0.1)
    server.answers[server.listing_path(NAME)] = answer

    with pytest.raises(InputError, match=message):
        describe(NAME, server.base_url)


def test_addresses_outside_the_base_are_not_followed(server, tmp_path):
    path = server.listing_path(NAME)
    server.answers[path] = server.answers[path].replace(
        server.origin.encode(), tmp_path.as_uri().encode()
    )

    with pytest.raises(InputError, match="no data files"):
        describe(NAME, server.base_url)


def test_a_file_that_arrives_short_is_an_error(server):
    (file,) = describe(NAME, server.base_url).files
    server.answers[server.file_path(NAME, TEST_FILE)] = DATA[:100].encode()

    with pytest.raises(InputError, match="bytes arrived instead of"):
        download(file, io.BytesIO())


def test_a_file_over_the_limit_is_refused_unread(server):
    (file,) = describe(NAME, server.base_url).files

    with pytest.raises(InputError, match="over 200 MB"):
        download(replace(file, size=10**9), io.BytesIO())
    assert server.file_path(NAME, TEST_FILE) not in server.requests
