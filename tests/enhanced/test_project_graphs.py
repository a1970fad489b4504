"""In a project with enhanced graphs, proposals, checks and saves keep every sentence's graph."""

from dataclasses import replace

import pytest

from annotator.nlp.treebank.reading import read_sentence
from tests.rich_samples import LIKE_EWT
from tests.samples import blanked, conllu, edited, numbered, tree

WANT = conllu(LIKE_EWT[0])
SWIM = tree("Ducks/NOUN/2/nsubj swim/VERB/0/root in/ADP/4/case ponds/NOUN/2/obl")


def graph(text):
    return " ".join(word.deps for word in read_sentence(text).words)


@pytest.fixture
def want(ada, project):
    """The state of a gold sentence with a graph."""
    return ada.open(ada.sentence_ids(ada.upload(project, LIKE_EWT, "train"))[0])


def test_a_new_sentence_gets_a_graph_but_uploaded_gold_without_one_stays_as_it_is(
    ada, project, want
):
    for role, expected in [("correct", "2:nsubj 0:root 4:case 2:obl:in"), ("dev", "_ _ _ _")]:
        [sentence] = ada.sentence_ids(ada.upload(project, [SWIM], role))
        assert graph(ada.save(ada.open(sentence)).json["conllu"]) == expected


def test_a_project_without_graphs_gets_none(ada, project):
    [sentence] = ada.sentence_ids(ada.upload(project, [SWIM]))
    assert ada.save(ada.open(sentence)).json["conllu"] == conllu(SWIM)


def test_held_out_graphs_teach_no_conventions(ada, project):
    ada.upload(project, LIKE_EWT, "test")
    [sentence] = ada.sentence_ids(ada.upload(project, [SWIM]))
    assert graph(ada.save(ada.open(sentence)).json["conllu"]) == "2:nsubj 0:root 4:case 2:obl"


def test_a_check_and_a_save_from_the_editor_give_the_same_derived_arcs(ada, want):
    body = {"conllu": edited(WANT, 4, deprel="advcl", deps="2:advcl"), "graph_from": WANT}
    checked = ada.post(f"sentences/{want['id']}/check/", body)["conllu"]
    assert graph(checked).startswith("2:nsubj 0:root 4:mark 2:advcl:to 6:cc 2:advcl:to|4:conj:and")
    assert ada.save(want, **body, keep_deps=True).json["conllu"] == checked


def test_a_scripts_save_updates_derived_arcs_but_not_the_deps_that_it_set(ada, want):
    sent = edited(edited(WANT, 4, deprel="advcl"), 6, deps="2:xcomp|4:conj:or")
    saved = graph(ada.save(want, sent).json["conllu"])
    assert saved.startswith("2:nsubj 0:root 4:mark 2:advcl:to 6:cc 2:xcomp|4:conj:or")


def test_keep_deps_saves_the_graph_as_it_was_sent(ada, want):
    sent = edited(WANT, 4, deprel="advcl")
    assert ada.save(want, sent, keep_deps=True).json["conllu"] == sent


def test_a_script_that_completes_the_half_of_a_split_gets_a_whole_graph(ada, want):
    body = {"version": 1, "conllu": WANT, "before": 9}
    _, half = ada.post(f"sentences/{want['id']}/split/", body)["sentences"]
    assert graph(ada.edit(half["id"], 1, head="0", deprel="root")["conllu"]) == "0:root"


def test_proposals_have_graphs_and_the_dashboard_shows_elas(ada, project):
    def with_graph(sentence):
        words = (word._replace(deps=f"{word.head}:{word.deprel}") for word in sentence.words)
        return replace(sentence, tokens=tuple(words))

    ada.change_project(project, training_seconds=5)
    ada.upload(project, map(with_graph, numbered(20)), "train")
    ada.upload(project, map(with_graph, numbered(2, 50)), "test")
    [sentence] = ada.sentence_ids(ada.upload(project, blanked(numbered(1, 60))))
    ada.work()
    proposed = read_sentence(ada.open(sentence)["conllu"])
    assert proposed == with_graph(proposed)
    scores = ada.evaluations(project, split="test")[0]["scores"]
    assert scores["ELAS"] == scores["LAS"]
    for page in ("accuracy/", "analyses/scores/", "analyses/curve/"):
        assert "ELAS" in ada.browser.get(f"/projects/{project}/{page}").text
