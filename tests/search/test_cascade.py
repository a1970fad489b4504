"""Rules, batches and error mining in a project that has a parser."""

from itertools import product

import pytest

from annotator.nlp.treebank.reading import read_sentence
from tests.samples import blanked, conllu, edited, tree

NOUNS = ["cats", "dogs", "birds", "foxes", "mice"]
TAG_UNKNOWN = "rule unknown { pattern { X [Frequency=0] } commands { X.upos = PROPN } }"


def sentences(verb, subjects=NOUNS, relation="obj", tag="NOUN"):
    return [
        tree(f"{first}/{tag}/2/nsubj {verb}/VERB/0/root {second}/NOUN/2/{relation}")
        for first, second in product(subjects, NOUNS)
    ]


def word(ada, pk, id):
    return read_sentence(ada.open(pk)["conllu"]).words[id - 1]


def settle(ada):
    ada.work(queues=["short"])


@pytest.fixture
def project(ada, project):
    ada.upload(project, sentences("chase"), "train")
    return project


def test_the_cascade_follows_the_parser_and_batches_pin_only_their_own_cells(ada, project):
    named = sentences("chase", ["Rex"], tag="PROPN")
    ada.upload(project, named, "test")
    raw = ada.upload(project, blanked(sentences("chase", ["Tom"])[:2]))
    given = ada.upload(project, sentences("chase", ["Max"])[:1])
    replaced = ada.upload(project, sentences("chase", ["Bo"])[:1], reparse=True)
    settle(ada)
    (first, second), (kept,), (afresh,) = map(ada.sentence_ids, (raw, given, replaced))
    assert word(ada, first, 1).upos != "PROPN"

    pin = "pattern { X [form=cats] } commands { X.upos = SYM }"
    batch = ada.post(f"projects/{project}/batches/", {"rules": pin, "status": "open"})["id"]
    ada.post(f"batches/{batch}/apply/")
    assert (ada.open(first)["status"], word(ada, first, 3).upos) == ("new", "SYM")
    assert ada.export(raw) == edited(conllu(tree("Tom chase cats")), 3, upos="SYM") + conllu(
        tree("Tom chase dogs")
    )

    nouns = "pattern { X [form=cats] } commands { X.upos = NOUN }"
    rule, _ = ada.post(f"projects/{project}/rules/", {"rules": TAG_UNKNOWN + nouns})["results"]
    settle(ada)
    assert [word(ada, pk, 1).upos for pk in (second, kept, afresh)] == ["PROPN", "NOUN", "PROPN"]
    assert [word(ada, pk, 3).upos for pk in (first, afresh)] == ["SYM", "SYM"]
    parsed = ada.result(ada.post(f"projects/{project}/parse/", {"text": "Zed chase dogs"}))
    assert read_sentence(parsed["conllu"]).words[0].upos == "PROPN"

    (score,) = ada.all(f"projects/{project}/rules/scores/")
    assert score["tallies"]["unknown"]["net"] == len(named)
    assert score["with_rules"]["UPOS"] - score["without_rules"]["UPOS"] > 33
    assert "+5" in ada.browser.get(f"/projects/{project}/cascade/").text
    assert "UPOS on" in ada.browser.get(f"/projects/{project}/accuracy/").text

    ada.post(f"batches/{batch}/revert/")
    ada.call("PATCH", f"rules/{rule['id']}/", {"state": "off"})
    settle(ada)
    assert ada.export(raw) == conllu(*blanked(sentences("chase", ["Tom"])[:2]))
    assert word(ada, second, 1).upos != "PROPN"
    assert [word(ada, pk, 3).upos for pk in (first, afresh)] == ["NOUN", "NOUN"]


def test_rules_are_learned_from_corrections_and_wait_for_a_person(ada, project):
    corrected = sentences("help", relation="iobj")
    corpus = ada.upload(project, blanked(corrected))
    settle(ada)
    learn = f"projects/{project}/rules/learn/"
    assert "Correct some more" in ada.finished(ada.post(learn)["job"])["error"]
    ada.approve_all(ada.sentences(corpus), corrected)
    ada.result(ada.post(learn))
    rules = ada.all(f"projects/{project}/rules/")
    (rule,) = (each for each in rules if "iobj" in each["text"])
    assert (rule["state"], rule["evidence"]["held_out"]["net"]) == ("suggested", 6)
    assert ada.send("GET", f"projects/{project}/rules/export/").text == ""
    ada.call("PATCH", f"rules/{rule['id']}/", {"state": "active"})
    assert rule["text"] in ada.send("GET", f"projects/{project}/rules/export/").text


def test_rules_keep_their_order_and_only_reviewers_change_it(ada, project, member):
    address = f"projects/{project}/rules/"
    texts = [f"rule {name} {{ pattern {{ X [form={name}] }} commands {{ }} }}" for name in "abc"]
    *_, last = ada.post(address, {"rules": "\n".join(texts)})["results"]
    ada.call("PATCH", f"rules/{last['id']}/", {"place": 2})
    assert [rule["name"] for rule in ada.all(address)] == ["a", "c", "b"]
    assert "taken" in ada.send("POST", address, {"rules": texts[0].replace("=a", "=z")}).text
    assert member("bea").send("DELETE", f"rules/{last['id']}/").status == 403


def test_an_inconsistent_arc_is_the_first_suspect_until_it_is_dismissed_or_mended(ada):
    project = ada.new_project()
    odd = tree("mice/NOUN/2/nsubj chase/VERB/0/root cats/NOUN/2/obl now/ADV/2/advmod")
    corpus = ada.upload(project, [*sentences("chase", NOUNS[:3]), odd], "train")
    address = f"projects/{project}/suspects/"
    ada.result(ada.post(address))
    first = ada.all(address)[0]
    assert (first["sentence"], first["form"]) == (ada.sentence_ids(corpus)[-1], "cats")
    assert "another way 3 times" in first["reasons"][0]["text"]
    assert "<mark>cats</mark>" in ada.browser.get(f"/{address}").text

    ada.post(f"suspects/{first['id']}/dismiss/")
    ada.edit(first["sentence"], 1, lemma="mouse")
    ada.result(ada.post(address))
    assert ada.all(address) == []

    ada.post(f"suspects/{first['id']}/restore/")
    assert len(ada.all(address)) == 1
    ada.edit(first["sentence"], 3, deprel="obj")
    assert ada.all(address) == []
