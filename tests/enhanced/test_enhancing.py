"""Graphs derived from basic trees, in learned conventions, and how they follow edits."""

import io
from dataclasses import replace

from hypothesis import given
from udtools import udeval

from annotator.nlp.enhanced.conventions import Conventions
from annotator.nlp.enhanced.enhancing import enhanced, followed
from annotator.nlp.treebank.graph import connected
from annotator.nlp.treebank.scoring import score
from tests.commandline import treemend
from tests.rich_samples import LIKE_EWT, spaced
from tests.samples import conllu
from tests.strategies import sentences

ENGLISH = Conventions.learned_from(LIKE_EWT)
WANT, RULES, GAPPED, LEAK = LIKE_EWT
[NEW] = spaced("""
    1 Guests NOUN 5 nsubj 3:nsubj|5:nsubj|7:nsubj:xsubj|11:nsubj
    2 that PRON 3 nsubj 1:ref
    3 come VERB 1 acl:relcl 1:acl:relcl
    4 late ADV 3 advmod 3:advmod
    5 try VERB 0 root 0:root
    6 to PART 7 mark 7:mark
    7 eat VERB 5 xcomp 5:xcomp
    8 with ADP 9 case 9:case
    9 us PRON 7 obl 7:obl:with
    10 or CCONJ 11 cc 11:cc
    11 leave VERB 5 conj 5:conj:or
""")


def without_graph(tree):
    return tree.with_words(word._replace(deps="_") for word in tree.words)


def changed(tree, number, **cells):
    return tree.with_words([tree.words[number - 1]._replace(**cells)])


def deps(tree, number):
    return tree.words[number - 1].deps


def test_a_new_sentence_gets_markers_shared_subjects_control_and_a_relative_clause():
    assert enhanced(without_graph(NEW), ENGLISH) == NEW


def test_a_treebank_that_only_shares_heads_gets_only_that():
    plain = Conventions.learned_from(
        spaced("""
        1 Dogs NOUN 2 nsubj 2:nsubj
        2 sit VERB 0 root 0:root
        3 on ADP 4 case 4:case
        4 mats NOUN 2 obl 2:obl
        5 and CCONJ 6 cc 6:cc
        6 bark VERB 2 conj 0:root|2:conj
        """)
    )
    derived = enhanced(without_graph(NEW), plain)
    assert [deps(derived, n) for n in (1, 2, 9, 11)] == [
        "5:nsubj",
        "3:nsubj",
        "7:obl",
        "0:root|5:conj",
    ]


def test_a_label_is_spelled_with_its_case_where_the_treebank_does_so():
    def phrase(preposition, case, label="_"):
        [tree] = spaced(
            f"1 jde VERB 0 root 0:root\n2 {preposition} ADP 3 case 3:case\n3 x NOUN 1 obl"
        )
        return changed(tree, 3, feats=f"Case={case}", deps=label)

    czech = Conventions.learned_from([phrase("do", "Gen", "1:obl:do:gen")])
    assert deps(enhanced(phrase("na", "Acc"), czech), 3) == "1:obl:na:acc"


def test_a_marker_that_ud_does_not_list_for_the_language_is_left_out():
    odd = changed(without_graph(NEW), 8, form="wiht", lemma="wiht")
    assert deps(enhanced(odd, ENGLISH), 9) == "7:obl"


def test_empty_nodes_keep_their_arcs_and_an_orphan_without_one_becomes_dep():
    assert enhanced(GAPPED, ENGLISH) == GAPPED
    assert (
        deps(enhanced(replace(GAPPED, tokens=without_graph(GAPPED).words), ENGLISH), 6) == "5:dep"
    )


@given(sentences())
def test_any_tree_gets_a_connected_graph(tree):
    derived = enhanced(without_graph(tree), ENGLISH)
    assert connected(derived) == derived


def test_relabelling_a_complement_removes_its_controlled_subject_and_undoing_that_restores_it():
    relabelled = followed(WANT, changed(WANT, 4, deprel="advcl"), ENGLISH)
    assert (deps(relabelled, 1), deps(relabelled, 6)) == ("2:nsubj", "2:advcl:to|4:conj:and")
    assert followed(relabelled, changed(relabelled, 4, deprel="xcomp"), ENGLISH) == WANT


def test_arcs_go_with_their_reason_even_when_nothing_has_been_learned():
    relabelled = followed(WANT, changed(WANT, 4, deprel="advcl"), Conventions())
    assert deps(relabelled, 1) == "2:nsubj"


def test_a_label_follows_its_preposition_in_every_conjunct():
    edited = followed(LEAK, changed(LEAK, 8, form="in", lemma="in"), ENGLISH)
    assert (deps(edited, 9), deps(edited, 11)) == ("7:obl:in", "7:obl:in|9:conj:or")


def test_a_pronoun_gets_its_own_arc_back_when_its_clause_is_no_longer_relative():
    edited = followed(RULES, changed(RULES, 3, head="5", deprel="advcl"), ENGLISH)
    assert [deps(edited, n) for n in (1, 2, 3)] == ["5:nsubj|7:nsubj", "3:nsubj", "5:advcl"]


def test_what_a_person_added_removed_or_relabelled_stays():
    own = changed(WANT, 1, deps="2:nsubj|4:nsubj:xsubj|8:nmod:poss")
    own = changed(own, 8, deps="6:obl:at")
    edited = followed(own, changed(own, 9, head="4"), ENGLISH)
    assert edited == changed(own, 9, head="4", deps="4:punct")


def test_elas_is_that_of_uds_own_scorer_and_needs_gold_graphs():
    copied = [enhanced(without_graph(tree), Conventions()) for tree in LIKE_EWT]
    files = (io.StringIO(conllu(*trees)) for trees in (LIKE_EWT, copied))
    official = udeval.evaluate(*(udeval.load_conllu(file, "", {}) for file in files))["ELAS"].f1
    assert score(LIKE_EWT, copied)["ELAS"] == round(100 * official, 2) < 90
    assert "ELAS" not in score([without_graph(NEW)], [NEW])


def test_the_command_fills_deps_and_names_a_model_file_that_has_none(tmp_path):
    like, basic = tmp_path / "like.conllu", tmp_path / "basic.conllu"
    like.write_text(conllu(*LIKE_EWT))
    basic.write_text(conllu(without_graph(NEW)))
    assert treemend("enhance", basic, "--like", like).stdout == conllu(NEW)
    refused = treemend("enhance", like, "--like", basic)
    assert (refused.returncode, refused.stderr.startswith(f"{basic}:1: no sentence")) == (1, True)
