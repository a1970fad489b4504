"""Batches: previewed, unticked, applied and reverted, without harm to anyone's work."""

import html
import re

import pytest

from annotator.batches.actions import batches
from annotator.corpora.models import Sentence
from annotator.search.actions import rewriting
from tests.in_process import make_double
from tests.samples import conllu, edited, tree

TREES = [
    tree("Give/VERB/0/root her/PRON/1/obj it/PRON/1/obj"),
    tree("Tell/VERB/0/root him/PRON/1/obj"),
    tree("Send/VERB/0/root them/PRON/1/obj"),
]
RULE = "pattern { e: V -[obj]-> X } commands { e.label = iobj }"


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, TREES, "train")


def preview(person, project, rules=RULE):
    return f"batches/{person.post(f'projects/{project}/batches/', {'rules': rules})['id']}/"


def counts(answer):
    return {state: count for state, count in answer["counts"].items() if count}


def test_ticked_matches_are_applied_with_history_and_reverted_byte_for_byte(ada, project, corpus):
    batch = preview(ada, project)
    changes = ada.all(f"{batch}changes/")
    assert changes[2]["after"] == edited(changes[2]["before"], 2, deprel="iobj")
    assert ada.export(corpus) == conllu(*TREES)

    ada.post(f"{batch}tick/", {"changes": [changes[0]["id"]], "ticked": False})
    assert counts(ada.post(f"{batch}apply/")) == {"applied": 3, "unticked": 1}
    expected = conllu(*TREES).replace("obj", "iobj").replace("iobj", "obj", 1)
    assert ada.export(corpus) == ada.export(corpus, "status=approved") == expected
    assert {(row["status"], row["version"]) for row in ada.sentences(corpus)} == {("approved", 2)}
    latest = ada.all(f"sentences/{changes[0]['sentence']}/history/")[0]
    assert (latest["kind"], latest["note"].split()[0]) == ("batch", "Batch")
    assert "<ins>iobj</ins>" in ada.browser.get(f"/{batch}").text

    ada.post(f"{batch}revert/")
    assert ada.export(corpus) == ada.export(corpus, "status=approved") == conllu(*TREES)


def test_a_sentence_saved_since_the_preview_is_skipped(ada, project, corpus):
    batch, second = preview(ada, project), ada.sentence_ids(corpus)[1]
    ada.edit(second, 2, lemma="he")
    assert counts(ada.post(f"{batch}apply/")) == {"applied": 3, "skipped": 1}
    assert ada.open(second)["conllu"] == edited(conllu(TREES[1]), 2, lemma="he")


def test_reverting_keeps_newer_edits(ada, project, corpus):
    batch = preview(ada, project)
    ada.post(f"{batch}apply/")
    _, second, third = ada.sentence_ids(corpus)
    ada.edit(second, 2, approve=False, lemma="he")
    ada.edit(third, 2, deprel="obl")
    assert counts(ada.post(f"{batch}revert/")) == {"reverted": 3, "kept": 1}
    assert ada.open(second)["conllu"] == edited(conllu(TREES[1]), 2, lemma="he")
    theirs = edited(conllu(TREES[2]), 2, deprel="obl")
    assert ada.export(corpus, "status=approved") == conllu(*TREES[:2]) + theirs


def test_a_draft_stays_a_draft_and_its_approved_tree_gets_the_change_alone(ada, project, corpus):
    second = ada.sentence_ids(corpus)[1]
    ada.edit(second, 2, approve=False, lemma="unsure")
    ada.post(f"{preview(ada, project)}apply/")
    state = ada.open(second)
    assert state["status"] == "draft"
    assert state["conllu"] == edited(conllu(TREES[1]), 2, lemma="unsure", deprel="iobj")
    assert ada.export(corpus, "status=approved") == conllu(*TREES).replace("obj", "iobj")


def test_unchecked_trees_stay_unapproved_and_an_approval_outlasts_a_revert(ada, project):
    corpus = ada.upload(project, TREES[1:])
    batch = preview(ada, project)
    ada.post(f"{batch}apply/")
    assert {row["status"] for row in ada.sentences(corpus)} == {"new"}
    ada.edit(ada.sentence_ids(corpus)[0], 2)
    ada.post(f"{batch}revert/")
    assert ada.export(corpus) == edited(conllu(TREES[1]), 2, deprel="iobj") + conllu(TREES[2])


def test_only_reviewers_change_what_needs_review(ada, project, corpus, member):
    ada.change_project(project, require_review=True)
    bea = member("bea")
    assert counts(bea.post(f"{preview(bea, project)}apply/")) == {"skipped": 4}
    adas = preview(ada, project)
    assert bea.send("POST", f"{adas}apply/").status == 403
    ada.post(f"{adas}apply/")
    assert ada.export(corpus, "status=approved") == conllu(*TREES).replace("obj", "iobj")


def test_excluded_and_blind_sentences_are_left_alone(ada, project, corpus):
    batch, (first, second, _) = preview(ada, project), ada.sentence_ids(corpus)
    make_double(Sentence.objects.filter(pk=first))
    Sentence.objects.filter(pk=second).update(status="excluded")
    assert counts(ada.post(f"{batch}apply/")) == {"applied": 1, "skipped": 3}
    assert first not in [change["sentence"] for change in ada.all(f"{batch}changes/")]


def test_what_would_not_be_a_tree_cannot_be_applied(ada, project, corpus):
    batch = preview(ada, project, "pattern { e: V -[obj]-> X } commands { del_edge e }")
    assert counts(ada.get(batch)) == {"refused": 4}
    assert ada.send("POST", f"{batch}apply/").status == 400


def test_a_large_batch_is_a_job_that_can_be_cancelled_and_taken_up_again(
    ada, project, corpus, monkeypatch
):
    monkeypatch.setattr(rewriting, "_PREVIEWED_AT_ONCE", 0)
    monkeypatch.setattr(batches, "_APPLIED_AT_ONCE", 0)
    batch = preview(ada, project)
    assert ada.send("POST", f"{batch}apply/").status == 400
    ada.finished(ada.get(batch)["job"])
    ada.post(f"jobs/{ada.post(f'{batch}apply/')['job']}/cancel/")
    assert ada.export(corpus) == conllu(*TREES)
    ada.result(ada.post(f"{batch}apply/"))
    assert ada.export(corpus) == conllu(*TREES).replace("obj", "iobj")


@pytest.mark.parametrize("check", ["approve", "review"])
def test_a_tree_that_was_checked_again_after_the_batch_is_not_reverted(ada, project, corpus, check):
    second = ada.sentence_ids(corpus)[1]
    ada.edit(second, 2)
    batch = preview(ada, project)
    ada.post(f"{batch}apply/")
    if check == "approve":
        ada.edit(second, 2)
    else:
        ada.post(
            f"sentences/{second}/review/", {"version": ada.open(second)["version"], "accept": True}
        )
    assert counts(ada.post(f"{batch}revert/")) == {"reverted": 3, "kept": 1}
    assert "iobj" in ada.open(second)["conllu"]


def test_a_batch_reverts_around_a_changed_form_and_a_new_word(ada, project, corpus):
    batch, (_, second, third) = preview(ada, project), ada.sentence_ids(corpus)
    ada.post(f"{batch}apply/")
    ada.edit(second, 1, approve=False, form="Told")
    longer = conllu(tree("Please/X/2/dep Send/VERB/0/root them/PRON/2/iobj"))
    assert ada.save(ada.open(third), longer, approve=False).status == 200
    assert counts(ada.post(f"{batch}revert/")) == {"reverted": 4}
    assert ada.open(second)["conllu"] == edited(conllu(TREES[1]), 1, form="Told")
    assert ada.open(third)["conllu"] == longer.replace("iobj", "obj")


def test_rewriting_a_chosen_cluster_changes_only_its_matches(ada, project, corpus):
    cluster = {"key1": "X.form", "value1": "it"}
    query = {"q": RULE.partition(" commands")[0], **cluster}
    found = ada.browser.get(f"/projects/{project}/search/", query).text
    link = html.unescape(re.search(r'href="([^"]+)">Rewrite with this pattern', found)[1])
    hidden = re.findall(r'name="((?:key|value).)" value="(.*?)"', ada.browser.get(link).text)
    batch = ada.post(f"projects/{project}/batches/", {"rules": RULE, **dict(hidden)})
    assert counts(ada.post(f"batches/{batch['id']}/apply/")) == {"applied": 1}
    assert ada.export(corpus) == edited(conllu(TREES[0]), 3, deprel="iobj") + conllu(*TREES[1:])


def test_a_rule_of_one_node_changes_every_word_of_a_very_long_sentence(ada, project):
    long = conllu(tree("Go/VERB/0/root " + "far/X/1/dep " * 1499))
    corpus = ada.upload(project, long)
    batch = preview(ada, project, "pattern { W [upos=X] } commands { W.upos = ADV }")
    ada.post(f"{batch}apply/")
    assert ada.export(corpus) == long.replace("\tX\t", "\tADV\t")
    ada.post(f"{batch}revert/")
    assert ada.export(corpus) == long
