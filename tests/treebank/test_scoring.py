import io
import unicodedata
from random import Random

import pytest
from udtools import udeval

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import read_file, read_text
from annotator.nlp.treebank.scoring import correct_per_sentence, score
from tests.perturbation import random_parse, random_text, retokenised, with_mistakes
from tests.reference import TREEBANKS, needs_treebanks
from tests.samples import conllu, tree

GOLD = tree("Laws/NOUN/2/nsubj:pass bind/VERB/0/root us/PRON/2/obj ./PUNCT/2/punct")


def assert_agrees_with_udtools(gold, system):
    files = [udeval.load_conllu(io.StringIO(conllu(*side)), "", {}) for side in (gold, system)]
    official = udeval.evaluate(*files)
    ours = score(gold, system)
    del ours["LA"]
    assert {key: f"{value:.2f}" for key, value in ours.items()} == {
        key: f"{100 * official[key].f1:.2f}" for key in ours
    }


def test_scores_equal_udtools_on_random_tokenisations():
    for seed in range(300):
        random = Random(seed)
        text = random_text(random)
        gold = random_parse(random, text)
        assert_agrees_with_udtools(gold, random_parse(random, text))
        assert_agrees_with_udtools(gold, retokenised(random, with_mistakes(random, gold)))


@needs_treebanks
@pytest.mark.parametrize("name", ["italian/legal-test", "polish/test", "rtl/hebrew"])
def test_scores_equal_udtools_on_real_treebanks(name):
    gold = read_file(TREEBANKS / f"{name}.conllu")[:300]
    random = Random(0)
    mistaken = with_mistakes(random, gold)
    assert_agrees_with_udtools(gold, mistaken)
    assert_agrees_with_udtools(gold, retokenised(random, mistaken, rate=0.1))


def test_label_accuracy_ignores_the_head():
    system = tree("Laws/NOUN/3/nsubj bind/VERB/0/root us/PRON/2/iobj ./PUNCT/3/punct")
    scores = score([GOLD], [system])
    assert (scores["LAS"], scores["UAS"], scores["LA"]) == (25, 50, 75)


def test_the_conllx_scheme_compares_whole_labels():
    system = tree("Laws/NOUN/2/nsubj bind/VERB/0/root us/PRON/2/obj ./PUNCT/2/punct")
    assert score([GOLD], [system])["LAS"] == 100
    assert score([GOLD], [system], scheme="conllx")["LAS"] == 75


def test_the_conllx_scheme_compares_features_of_any_name():
    gold, system = (
        GOLD.with_words([GOLD.words[0]._replace(feats=feats)]) for feats in ("num=p", "num=s")
    )
    assert score([gold], [system], scheme="conllx")["UFeats"] == 75


@pytest.mark.parametrize("scheme", ["ud", "conllx"])
def test_the_gold_file_decides_what_is_punctuation(scheme):
    system = tree("Laws/PUNCT/2/nsubj:pass bind/VERB/0/root us/PRON/1/obj ./SYM/3/dep")
    assert score([GOLD], [system], scheme=scheme, punctuation=False)["LAS"] == 66.67


def test_a_missing_head_is_never_right():
    unparsed = [GOLD.without_annotation()]
    assert score(unparsed, unparsed)["UAS"] == 0


def test_correct_words_are_counted_per_gold_sentence():
    gold = [tree("a/X/0/root b/X/1/obj"), tree("c/X/0/root d/X/1/obj")]
    system = [tree("a/X/0/root b/X/1/obj c/X/1/conj d/X/3/obj")]
    assert correct_per_sentence(gold, system) == [2, 1]


def test_no_sentences_score_zero():
    assert set(score([], []).values()) == {0}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Laws bend us .", "system:2: .* has “bend us .”, but gold:2 has “bind us .”"),
        ("Laws bind", "system:2: .* this file ends, but gold:3 has “us .”"),
        ("Laws bind us . More", "system:5: .* has “More”, but gold:4 ends"),
    ],
)
def test_different_texts_get_a_message_with_the_first_difference(words, message):
    with pytest.raises(InputError, match=message):
        score(read_text(conllu(GOLD)), read_text(conllu(tree(words))))


def test_decomposed_accents_are_named_as_the_cause():
    with pytest.raises(InputError, match="NFC"):
        score([tree("è")], [tree(unicodedata.normalize("NFD", "è"))])
