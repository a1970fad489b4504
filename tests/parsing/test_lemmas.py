"""Lemmas from counts."""

import weakref

import pytest

from annotator.nlp.parsing.edit_scripts import EditScripts, Entry
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.treebank.tree import Token, Tree


def taught(*entries, lemmatiser=None):
    rows = (entry.split() for entry in entries)
    words = (Token("1", form, lemma, upos, feats=feats) for form, upos, feats, lemma in rows)
    return (lemmatiser or Lemmatiser()).grown([Tree((word,)) for word in words])


def best(lemmatiser, word):
    return lemmatiser.choices(*word.split())[0][0]


def test_the_tags_choose_among_the_lemmas_of_a_form():
    lemmatiser = taught(
        "saw VERB Past see", "saw VERB Inf saw", "left ADJ _ left", "left VERB Past leave"
    )
    assert best(lemmatiser, "saw VERB Past") == "see"
    assert best(lemmatiser, "saw VERB Inf") == "saw"
    assert best(lemmatiser, "Left VERB Part") == "leave"


def test_a_new_word_follows_the_words_that_end_like_it():
    lemmatiser = taught(*(f"{noun}s NOUN Plur {noun}" for noun in ("cat", "tree", "law")))
    lemmatiser = taught("cities NOUN Plur city", "parties NOUN Plur party", lemmatiser=lemmatiser)
    assert best(lemmatiser, "Duties NOUN Plur") == "duty"
    assert best(lemmatiser, "courts NOUN Plur") == "court"


def test_a_word_like_no_other_is_its_own_lemma():
    assert best(taught("cats NOUN Plur cat"), "東京 PROPN _") == "東京"


def test_one_correction_teaches_an_irregular_lemma_and_leaves_the_parent_alone():
    parent = taught("cats NOUN Plur cat")
    assert best(taught("mice NOUN Plur mouse", lemmatiser=parent), "mice NOUN Plur") == "mouse"
    assert best(parent, "mice NOUN Plur") == "mice"


def test_blank_lemmas_teach_nothing():
    assert taught("cats NOUN Plur _").choices("cats", "NOUN", "Plur") == ()


def test_an_abbreviation_expands_only_as_it_was_taught():
    lemmatiser = taught("es. NOUN _ esempio")
    assert best(lemmatiser, "es. NOUN _") == "esempio"
    assert best(lemmatiser, "d.lgs. NOUN _") == "d.lgs."


def test_a_replaced_lemmatiser_is_freed_at_once():
    lemmatiser = taught("cats NOUN Plur cat")
    best(lemmatiser, "dogs NOUN Plur")
    watched = weakref.ref(lemmatiser)
    del lemmatiser
    assert watched() is None


def test_a_lemmatiser_in_use_learns_a_new_ending_and_its_parent_does_not():
    parent = taught("walked VERB Past walk")
    assert best(parent, "talked VERB Past") == "talk"
    child = taught("carried VERB Past carry", "married VERB Past marry", lemmatiser=parent)
    assert best(child, "hurried VERB Past") == "hurry"
    assert best(child, "stalked VERB Past") == "stalk"
    assert best(parent, "hurried VERB Past") == "hurri"


def test_a_corrected_lemma_wins_over_any_number_of_older_ones():
    parent = taught(*["data NOUN Plur data"] * 9)
    assert best(parent, "data NOUN Plur") == "data"
    assert best(taught("data NOUN Plur datum", lemmatiser=parent), "data NOUN Plur") == "datum"


def test_the_lemma_of_a_word_written_in_pieces_is_not_given_to_its_first_piece():
    pieces = [
        Token("1", "under", "understand", "VERB", head="0", deprel="root"),
        Token("2", "stand", upos="X", head="1", deprel="goeswith"),
    ]
    lemmatiser = taught("go VERB _ go").grown([Tree(tuple(pieces))])
    assert best(lemmatiser, "under VERB _") == "under"


@pytest.mark.parametrize(("form", "lemma"), [("İpler", "ip"), ("Irmakler", "ırmak")])
def test_turkish_capitals_become_their_own_small_letters(form, lemma):
    assert best(taught("kapıler NOUN Plur kapı"), f"{form} NOUN Plur") == lemma


def scripts(*entries):
    return EditScripts.learned({Entry(*entry.split()): 1 for entry in entries})


def test_edit_scripts_change_both_ends_of_a_word_and_keep_no_rare_word():
    learned = scripts(
        "gesagt VERB Part sagen", "gelobt VERB Part loben", "gekauft VERB Part kaufen",
        "Häuser NOUN Plur Haus",
    )  # fmt: skip
    assert learned.lemma("Gespielt", "VERB", "Part") == "spielen"
    assert learned.lemma("Häuser", "NOUN", "Plur") == "Häuser"


def test_the_datas_own_lemmas_win_over_inherited_scripts_which_fill_in_the_rest():
    inherited = scripts(*(f"{verb}ed VERB Past {verb}" for verb in ("walk", "talk", "jump")))
    lemmatiser = taught("cats NOUN Plur cat", lemmatiser=Lemmatiser(inherited=inherited))
    assert best(lemmatiser, "played VERB Past") == "play"
    lemmatiser = taught("asked VERB Past asking", lemmatiser=lemmatiser)
    assert best(lemmatiser, "played VERB Past") == "playing"
