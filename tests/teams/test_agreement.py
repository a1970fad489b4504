"""Agreement against published examples and scikit-learn, and where tokenisation differs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import find_table
from annotator.nlp.teams.coefficients import MISSING, agreement
from annotator.nlp.teams.files import shared_passages
from annotator.nlp.teams.ratings import Passage, Ratings
from annotator.nlp.teams.report import agreement_figures, agreement_tables
from annotator.nlp.teams.sway import sway_table
from tests.samples import tree

DOGS = "Dogs/NOUN/2/nsubj bark/VERB/0/root"


def rated(punctuation=True, scheme="ud", **files):
    return Ratings(shared_passages(files)[0], scheme, punctuation)


def value(ratings, table, row, column):
    return find_table(agreement_tables(ratings), table).cell(row, column).value


def test_alpha_matches_krippendorffs_example_with_four_coders_and_gaps():
    coders = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    codes = [[MISSING if c == "." else int(c) for c in each] for each in coders]
    assert agreement(np.array(codes).T).alpha == pytest.approx(0.743, abs=5e-4)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_kappa_matches_scikit_learn(pairs):
    found = agreement(np.array(pairs))
    if len({code for pair in pairs for code in pair}) == 1:
        assert (found.observed, found.kappa, found.alpha) == (100, None, None)
    else:
        assert found.kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)), abs=1e-4)


def test_words_tokenised_differently_are_set_apart_and_later_heads_still_agree():
    first = tree("I/PRON/3/nsubj cannot/AUX/3/aux go/VERB/0/root home/ADV/3/advmod")
    second = tree("I/PRON/4/nsubj can/AUX/4/aux not/PART/4/advmod go/VERB/0/root home/NOUN/4/obl")
    ratings = rated(a=[first], b=[second])
    figures = agreement_figures(ratings)
    assert (figures["UAS"]["compared"], figures["UAS"]["observed"]) == (3, 100)
    assert figures["LAS"]["observed"] == figures["UPOS"]["observed"] == 66.67
    assert value(ratings, "agreement", "Words", "Observed %") == 66.67  # 2 × 3 / (4 + 5)


def test_a_head_that_the_other_person_lacks_is_a_disagreement():
    first = tree("a/X/2/dep bc/X/0/root")
    second = tree("a/X/2/dep b/X/0/root c/X/2/dep")
    assert agreement_figures(rated(a=[first], b=[second]))["UAS"]["observed"] == 0


def test_two_who_split_a_word_alike_are_compared_although_the_first_did_not():
    whole, split = tree("ab/X/0/root"), tree("a/X/0/root b/X/1/dep")
    assert value(rated(a=[whole], b=[split], c=[split]), "pairs", "b and c", "Words") == 2


def test_files_may_divide_one_text_into_different_sentences():
    joined = tree(f"{DOGS} Cats/NOUN/4/nsubj purr/VERB/2/parataxis")
    apart = [tree(DOGS), tree("Cats/NOUN/2/nsubj purr/VERB/0/root")]
    assert agreement_figures(rated(a=[joined], b=apart))["UAS"]["observed"] == 75


def test_files_that_overlap_are_compared_on_their_shared_sentences():
    files = {"a": [tree("Only/X/0/root"), tree(DOGS)], "b": [tree(DOGS), tree("Mine/X/0/root")]}
    passages, left_out = shared_passages(files)
    assert (len(passages), left_out) == (1, 2)
    with pytest.raises(InputError, match="no sentence stands in two"):
        shared_passages({"a": files["a"][:1], "b": files["b"]})


def test_a_respelled_word_leaves_the_rest_of_its_sentence_comparable():
    versions = {"a": [tree(DOGS)], "b": [tree(DOGS.replace("Dogs", "Dog"))]}
    assert agreement_figures(Ratings([Passage(versions)], "ud", True))["LAS"]["compared"] == 1


def test_labels_and_confusions_count_each_use():
    first = tree("a/NOUN/0/root b/NOUN/1/obj c/NOUN/1/obj d/ADJ/1/obl")
    second = tree("a/NOUN/0/root b/NOUN/1/obj c/ADJ/2/obl d/NOUN/1/obj")
    ratings = rated(a=[first], b=[second])
    assert value(ratings, "relations", "obj", "Uses") == 4
    assert value(ratings, "relations", "obj", "Agreed %") == 50
    assert value(ratings, "relations", "obj", "κ") == 0
    assert value(ratings, "relations", "obl", "Same head %") == 50
    assert value(ratings, "confused-relations", "obj / obl", "Times") == 2
    assert value(ratings, "confused-tags", "ADJ / NOUN", "Times") == 2


def test_subtypes_and_punctuation_count_as_chosen():
    files = {
        "a": [tree("It/PRON/2/nsubj:pass went/VERB/0/root ./PUNCT/1/punct")],
        "b": [tree("It/PRON/2/nsubj went/VERB/0/root ./PUNCT/2/punct")],
    }
    assert agreement_figures(rated(False, **files))["LAS"]["observed"] == 100
    assert agreement_figures(rated(scheme="conllx", **files))["LAS"]["observed"] == 33.33


def test_blank_cells_are_no_agreement():
    assert agreement_figures(rated(a=[tree("a b")], b=[tree("a b")]))["LAS"]["observed"] is None


def test_the_trend_shows_agreement_rising():
    other = tree("Dogs/NOUN/0/root bark/VERB/1/acl")
    ratings = rated(a=[tree(DOGS)] * 10, b=[other] * 5 + [tree(DOGS)] * 5)
    assert [value(ratings, "trend", rows, "LAS %") for rows in ("1–5", "6–10")] == [0, 100]


def test_sway_is_how_much_closer_to_the_proposal_those_who_saw_it_stay():
    proposal, own = tree(DOGS), tree("Dogs/NOUN/2/obj bark/VERB/0/root")
    table = sway_table([(proposal, proposal)] * 2, [(own, proposal)] * 2, "ud", True)
    assert (table.cell("Sway", "LAS").value, table.cell("Sway", "UAS").value) == (50, 0)
