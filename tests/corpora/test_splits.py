from collections import Counter
from dataclasses import replace

import pytest

from tests.in_process import training_trees
from tests.samples import conllu, numbered, tree

pytestmark = pytest.mark.production


def shares(rows):
    counts = Counter(row["split"] for row in rows)
    return [round(10 * counts[split] / len(rows)) for split in ("train", "dev", "test")]


def test_splits_follow_what_the_domain_has_uploaded(ada, project):
    corpus = ada.upload(project, numbered(500), domain="law")
    ada.upload(project, numbered(1, start=900), "test", domain="news")
    assert shares(ada.sentences(corpus)) == [8, 1, 1]
    ada.upload(project, numbered(1, start=901), "test", domain="Law")
    assert shares(ada.sentences(corpus)) == [9, 1, 0]
    ada.upload(project, numbered(1, start=902), "dev", domain="law")
    assert shares(ada.sentences(corpus)) == [10, 0, 0]


def test_many_documents_are_split_whole(ada, project):
    trees = numbered(120)
    trees[::3] = [replace(each, comments=("# newdoc",)) for each in trees[::3]]
    splits = [row["split"] for row in ada.sentences(ada.upload(project, trees))]
    assert splits[0::3] == splits[1::3] == splits[2::3] and len(set(splits)) == 3


def test_the_first_fifty_approvals_train_and_later_ones_keep_their_split(ada, project):
    corpus = ada.upload(project, numbered(90))
    planned = ada.sentences(corpus)
    ada.approve_all(planned, numbered(90))
    splits = [row["split"] for row in ada.sentences(corpus)]
    assert splits == ["train"] * 50 + [row["split"] for row in planned[50:]]
    assert len(set(splits)) == 3


def test_a_held_out_text_does_not_train_however_it_is_spelled(ada, project):
    ada.upload(project, [tree("Can/AUX/0/root not/PART/1/advmod"), tree("Other/X/0/root")], "train")
    ada.upload(project, [tree("cannot/AUX/0/root")], "test", domain="elsewhere")
    assert [each.text for each in training_trees(project)] == ["Other"]


def test_splitting_a_test_sentence_carries_none_of_it_into_training(ada, project):
    whole = tree("Go/VERB/0/root Stop/VERB/1/conj")
    ada.upload(project, [whole], "train")
    (held_out,) = ada.sentence_ids(ada.upload(project, [whole], "test"))
    body = {"version": 1, "conllu": conllu(whole), "before": 2}
    halves = ada.post(f"sentences/{held_out}/split/", body)["sentences"]
    ada.approve_all(halves, [tree("Go/VERB/0/root"), tree("Stop/VERB/0/root")])
    assert [ada.open(half["id"])["split"] for half in halves] == ["test", "test"]
    assert training_trees(project) == []


def test_merging_with_a_test_sentence_holds_both_out(ada, project):
    first, second = ada.sentence_ids(ada.upload(project, numbered(2), "train"))
    ada.post(f"sentences/{second}/move/", {"split": "test"})
    body = {"version": 1, "conllu": ada.open(first)["conllu"], "following_version": 1}
    assert ada.post(f"sentences/{first}/merge/", body)["split"] == "test"


def test_a_new_role_changes_statuses_but_no_tree_that_a_person_saved(ada, project):
    corpus = ada.upload(project, numbered(2))
    draft = ada.save(
        ada.open(ada.sentence_ids(corpus)[0]), conllu(tree("Mine")), approve=False
    ).json
    ada.call("PATCH", f"corpora/{corpus}/", {"role": "dev"})
    rows = ada.sentences(corpus)
    assert [(row["status"], row["split"]) for row in rows] == [
        ("draft", "dev"),
        ("approved", "dev"),
    ]
    assert ada.open(draft["id"])["conllu"] == draft["conllu"]
    ada.call("PATCH", f"corpora/{corpus}/", {"role": "correct"})
    assert [row["status"] for row in ada.sentences(corpus)] == ["draft", "new"]
