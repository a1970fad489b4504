"""A project's validation report, and the ways from a finding to its cure."""

import html
import re
from urllib.parse import parse_qs, urlparse

from tests.samples import conllu, edited, tree


def barks(name, *comments, subject="nsubj"):
    lines = (*comments, f"# sent_id = {name}", f"# text = {name} bark")
    return tree(f"{name}/NOUN/2/{subject} bark/VERB/0/root", *lines)


def report(ada, project):
    answer = ada.send("GET", f"projects/{project}/validation/")
    if answer.status == 202:
        assert ada.get(f"projects/{project}/validation/") == answer.json  # the same job
        ada.result(answer.json)
    groups = ada.get(f"projects/{project}/validation/")["results"]
    return {group["test"]: (group["severity"], group["count"]) for group in groups}


def test_findings_across_sentences_and_corpora_are_counted_and_reach_the_editor(ada, project):
    tight = edited(conllu(barks("Dogs")), 2, misc="SpaceAfter=No")
    corpus = ada.upload(project, tight + conllu(barks("Seals", "# newpar"), tree("No tree")))
    ada.upload(project, [barks("Dogs")])
    assert report(ada, project) == {
        "spaceafter-newdocpar": ("error", 1),
        "non-unique-sent-id": ("error", 1),
    }
    first, second, _ = ada.sentence_ids(corpus)
    [finding] = ada.all(f"projects/{project}/validation/findings/?test=spaceafter-newdocpar")
    assert (finding["sentence"], finding["word"]) == (second, "")
    checked = ada.post(f"sentences/{second}/check/", {"conllu": ada.open(second)["conllu"]})
    assert [each["message"] for each in checked["problems"]] == [finding["message"]]

    ada.edit(first, 2, approve=False, misc="_")
    assert len(ada.get(f"projects/{project}/validation/?latest=true")["results"]) == 2
    assert report(ada, project) == {"non-unique-sent-id": ("error", 1)}


def test_a_group_opens_as_a_list_and_as_a_search_that_rewrites_its_words_alone(ada, project):
    trees = [barks("Dogs", subject="punct"), barks("Seals"), barks("Foxes", subject="punct")]
    corpus = ada.upload(project, trees)
    dogs, seals, foxes = ada.sentence_ids(corpus)
    assert report(ada, project) == {"rel-upos-punct": ("error", 2)}
    assert "2 errors" in ada.browser.get(f"/projects/{project}/validation/").text

    ada.edit(dogs, 1, approve=False, deprel="nsubj")
    page = ada.browser.get(f"/projects/{project}/validation/findings/?test=rel-upos-punct").text
    assert re.findall(r'href="/sentences/(\d+)/#word=(\d)"', page) == [(str(foxes), "1")]

    address = html.unescape(re.findall(r'href="([^"]+)">Search and rewrite', page)[0])
    [pattern] = parse_qs(urlparse(address).query)["q"]
    assert "1 match" in ada.browser.get(address).text
    rules = f"{pattern} commands {{ e.label = vocative }}"
    batch = ada.post(f"projects/{project}/batches/", {"rules": rules})
    ada.post(f"batches/{batch['id']}/apply/")
    assert ["vocative" in ada.open(each)["conllu"] for each in (dogs, seals, foxes)] == [0, 0, 1]
    assert report(ada, project) == {}


def test_a_project_with_its_own_labels_is_not_held_to_ud(ada):
    project = ada.new_project(scheme="own")
    ada.upload(project, [tree("Dogs/N/2/Sb bark/V/0/Pred"), tree("Seals/N bark/V/0/Pred")])
    found = report(ada, project)
    assert found["not-a-tree"] == ("error", 1)
    assert set(found) <= {"not-a-tree", "label-new"}
