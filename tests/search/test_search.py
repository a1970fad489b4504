"""Searching a project, and the pages and editor aids that rest on it."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence
from annotator.corpora.queries.inventory import inventory
from annotator.search.jobs.indexing import tidy_index_files
from annotator.search.queries import tree_index
from tests.in_process import Member, make_double
from tests.samples import conllu, edited, tree

TRAIN = [
    tree("Dogs/NOUN/2/nsubj bark/VERB/0/root"),
    tree("Cats/NOUN/2/nsubj chase/VERB/0/root dogs/NOUN/2/obj"),
    tree("We/PRON/2/nsubj chase/VERB/0/root dogs/NOUN/2/obj"),
]
TEST = [tree("<b>Feed/VERB/0/root dogs/NOUN/1/iobj")]


@pytest.fixture
def ids(ada, project, monkeypatch):
    monkeypatch.setattr(tree_index, "SENTENCES_IN_INDEX", 2)
    monkeypatch.setattr(tree_index, "LEAST_STORED_WORDS", 4)  # some parts are files, some not
    corpora = ada.upload(project, TRAIN, "train"), ada.upload(project, TEST, "test")
    return [pk for corpus in corpora for pk in ada.sentence_ids(corpus)]


def count(ada, project, q, **more):
    return ada.get(f"projects/{project}/search/count/?{urlencode({'q': q, **more})}")


def test_matches_come_in_pages_in_file_order(ada, project, ids):
    found = ada.all(f"projects/{project}/search/?q=dogs&page_size=3")
    assert [(each["sentence"], each["nodes"]["X"]) for each in found] == list(
        zip(ids, "1332", strict=True)
    )


def test_clusters_count_matches_and_narrow_them(ada, project, ids):
    totals = count(
        ada, project, "dogs", key1="X.deprel", key2="X.form", value1="obj", split="train"
    )
    assert (totals["matches"], totals["sentences"], totals["searched"]) == (2, 2, 3)
    assert totals["clusters"] == [
        {"values": ["obj", "dogs"], "count": 2},
        {"values": ["nsubj", "Dogs"], "count": 1},
    ]


def test_a_save_is_found_at_once_and_a_draft_leaves_the_approved_tree_searchable(ada, project, ids):
    pattern = "pattern { X [upos=PROPN] }"
    assert count(ada, project, pattern)["matches"] == 0
    ada.edit(ids[0], 1, upos="PROPN", approve=False)
    assert count(ada, project, pattern)["matches"] == 1
    assert count(ada, project, pattern, status="approved")["matches"] == 0


def test_frequency_counts_training_words_alone(ada, project, ids):
    assert count(ada, project, "pattern { X [Frequency=3] }")["matches"] == 4
    assert count(ada, project, "pattern { X [Frequency=0] }")["matches"] == 1


def test_blind_sentences_and_other_peoples_projects_are_not_searched(ada, project, ids):
    make_double(Sentence.objects.filter(pk=ids[0]))
    assert count(ada, project, "bark")["matches"] == 0
    assert Member("eve").send("GET", f"projects/{project}/search/?q=dogs").status == 404


def test_results_export_as_the_sentences_or_a_concordance(ada, project, ids):
    address = f"projects/{project}/search/export/?q=chase"
    assert ada.send("GET", address).text == conllu(*TRAIN[1:])
    assert f"{ids[2]},We,chase,dogs,2,chase" in ada.send("GET", f"{address}&to=concordance").text


def test_precedents_come_from_other_training_sentences(ada, ids):
    body = {"conllu": conllu(TRAIN[1]), "word": 3}
    groups = ada.post(f"sentences/{ids[1]}/precedents/", body)["results"]
    rows = {
        group["title"]: [
            (row["annotation"], row["count"], row["is_current"]) for row in group["rows"]
        ]
        for group in groups
    }
    assert rows["Near “chase”"] == [("obj", 1, True)]
    assert sorted(rows["Relation"]) == [("nsubj of VERB", 1, False), ("obj of VERB", 1, True)]
    for row in groups[1]["rows"]:
        assert ada.browser.get(row["address"]).context["totals"].matches == row["count"]


def test_a_correction_offers_the_other_cases_like_it(ada, project, ids):
    before = conllu(TRAIN[1])
    body = {"before": before, "conllu": edited(before, 3, deprel="obl"), "word": 3}
    (similar,) = ada.post(f"sentences/{ids[1]}/similar/", body)["results"]
    batch = ada.post(
        f"projects/{project}/batches/", {"rules": similar["rule"], "other_than": ids[1]}
    )
    assert similar["count"] == 1
    assert [change["sentence"] for change in ada.all(f"batches/{batch['id']}/changes/")] == [ids[2]]


def test_the_lexicon_and_the_relation_table_count_approved_words(ada, project, ids):
    words = ada.get(f"projects/{project}/lexicon/?start=DO")["rows"]
    assert [row["values"] for row in words] == [["NOUN", "dogs", 3], ["NOUN", "Dogs", 1]]
    table = ada.get(f"projects/{project}/relations/?relation=nsubj")
    assert table["columns"] == ["All matches", "NOUN", "PRON"]
    assert table["rows"] == [{"label": "VERB", "values": [3, 2, 1]}]
    assert ada.get(f"projects/{project}/relations/?relation=root")["rows"][0]["label"] == "(none)"


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("search/?q=dogs&key1=X.upos&page=9", "&lt;b&gt;Feed <mark>dogs</mark>"),
        ("search/?q=dogs&view=lines", "4 matches"),
        ("search/?q=pattern{X[UPOS=NOUN]}", "No word here has UPOS"),
        ("search/?q=pattern{X[}", "pattern:1:11: expected"),
        ("lexicon/", "&lt;b&gt;Feed"),
        ("relations/?relation=obj", "value1=VERB&amp;value2=NOUN"),
    ],
)
def test_pages_show_results_as_text(ada, project, ids, page, shown):
    assert shown in ada.browser.get(f"/projects/{project}/{page}").text


def test_index_files_are_shared_mended_and_tidied(ada, project, ids):
    folder = tree_index.folder_of(Project.objects.get(pk=project))
    assert count(ada, project, "dogs")["matches"] == 4
    [file] = folder.iterdir()
    for damage in (lambda whole: whole, lambda whole: whole[:-4], lambda whole: b""):
        tree_index._kept.clear()  # as in another process
        content = damage(file.read_bytes())
        file.unlink()
        file.write_bytes(content)
        assert count(ada, project, "pattern { X [form=dogs]; !meta.a }")["matches"] == 3
    ada.edit(ids[1], 3, form="cats")
    assert count(ada, project, "dogs")["matches"] == 3
    tidy_index_files()
    assert not file.exists()


def test_label_counts_follow_an_approval_at_once(ada, project, ids):
    def uses(tag):
        entries = inventory(Project.objects.get(pk=project))["upos"]
        return next(entry.count for entry in entries if entry.value == tag)

    assert uses("PROPN") == 0
    ada.edit(ids[0], 1, upos="PROPN")
    assert uses("PROPN") == 1


def test_rewrite_lists_a_match_that_only_the_approved_tree_has(ada, project, ids):
    ada.edit(ids[0], 1, approve=False, upos="PROPN")
    rules = "pattern { X [form=Dogs, upos=NOUN] } commands { X.lemma = dog }"
    batch = ada.post(f"projects/{project}/batches/", {"rules": rules, "status": "approved"})
    assert "a newer draft has changed" in ada.browser.get(f"/batches/{batch['id']}/").text


def test_a_rule_joins_the_cascade_once_and_a_rejected_one_gives_up_its_name(ada, project):
    path, body = f"projects/{project}/rules/", "pattern { X [form=a] } commands { X.upos = X }"
    for rules in (body, body.replace(" }", ";}"), f"rule again {{ {body} }}"):
        ada.post(path, {"rules": rules})
    [rule] = ada.all(path)
    ada.call("PATCH", f"rules/{rule['id']}/", {"state": "rejected"})
    assert "1 rejected rule" in ada.browser.get(reverse("cascade", args=[project])).text
    ada.post(path, {"rules": f"rule rule1 {{ {body.replace('=a', '=b')} }}"})
    assert {r["name"]: r["state"] for r in ada.all(path)} == {
        "rule1_2": "rejected",
        "rule1": "active",
    }
