"""The starter, and the models that are built on it. The starter here is a tiny one."""

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import training
from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.starter import is_noise, load_starter
from annotator.nlp.parsing.starter_files import starter_folder, starter_language
from annotator.nlp.parsing.training import Settings, train, update
from tests.parsing.toy import (
    NOUNS,
    blanked,
    everyday,
    foreign,
    parsed,
    relabelled,
    scores,
    statutes,
)
from tests.samples import tree

pytestmark = pytest.mark.usefixtures("tiny_starter")
TEST = everyday(20, seed=1)


def cells(sentences, column):
    return {getattr(word, column) for sentence in sentences for word in sentence.words}


def taught(sentences, language="en", **options):
    return update(load_starter(language, **options), sentences, [], Settings())


def test_in_its_own_languages_it_gives_features_lemmas_and_subtypes():
    english = scores(load_starter("en-GB"), TEST)
    assert min(english[key] for key in ("LAS", "UPOS", "UFeats", "Lemmas")) >= 95
    other = parsed(load_starter("xx"), foreign(20))
    assert cells(other, "feats") == {"_", "Case=Nom", "Case=Acc"}
    assert "obj:far" in cells(other, "deprel")


@pytest.mark.parametrize("language", [None, "sl", "../languages/en"])
def test_in_any_other_language_it_gives_only_universal_tags_and_trees(language):
    starter = load_starter(language)
    found = parsed(starter, foreign(20))
    assert starter_language(language) is None
    assert starter.columns == {"UPOS", "HEAD", "DEPREL"}
    assert cells(found, "feats") == cells(found, "lemma") == {"_"}
    assert cells(found, "deprel") == {"det", "amod", "nsubj", "root", "obj", "punct"}


def test_its_files_hold_no_words():
    text = "".join(file.read_text() for file in starter_folder().rglob("*.json"))
    assert [noun for noun in NOUNS if len(noun) > 4 and noun in text] == []


def test_it_is_saved_and_loaded_like_any_model(tmp_path):
    starter = load_starter("en")
    starter.save(tmp_path / "copy")
    copy = Parser.load(tmp_path / "copy")
    assert copy.is_starter
    assert list(copy.parse(TEST)) == list(starter.parse(TEST))


def test_one_approval_teaches_a_subtype_and_xpos_and_keeps_the_rest():
    parser = taught(relabelled(everyday(1), "nsubj", "nsubj:doer"))
    found = parsed(parser, TEST)
    assert (parser.from_starter, parser.is_starter) == (True, False)
    assert cells(found, "deprel") == {"det", "amod", "nsubj:doer", "root", "obj", "punct"}
    assert {"DT", "VB"} <= cells(found, "xpos")
    assert scores(parser, TEST)["LAS"] >= 95


def test_the_subtypes_and_features_of_the_starters_treebank_fade():
    own = relabelled(foreign(2), "obj:far", "obj")
    own = [
        one.with_words(word._replace(feats="Kind=Thing") for word in one.words if word.feats != "_")
        for one in own
    ]
    found = parsed(taught(own, "xx"), foreign(20, seed=1))
    assert "obj:far" not in cells(found, "deprel")
    assert cells(found, "feats") == {"_", "Kind=Thing"}


def test_columns_that_the_trees_leave_blank_stay_blank():
    parser = taught([blanked(one, "lemma", "xpos", "feats") for one in everyday(3)])
    assert parser.columns == {"UPOS", "HEAD", "DEPREL"}
    assert cells(parsed(parser, TEST), "feats") == cells(parsed(parser, TEST), "lemma") == {"_"}


def test_an_answer_about_one_word_leaves_the_other_columns_to_the_starter():
    parser = taught([tree("the cats/_/3/nsubj see the dog .")])
    assert min(scores(parser, TEST)[key] for key in ("LAS", "UPOS", "UFeats", "Lemmas")) >= 95


@pytest.mark.parametrize("said", [True, False])
def test_with_another_scheme_no_ud_label_is_proposed(said):
    prague = [
        one.with_words(word._replace(deprel=word.deprel.title()) for word in one.words)
        for one in everyday(5)
    ]
    found = parsed(taught(prague, ud=not said), [*TEST, *statutes(5)])
    assert cells(found, "deprel") <= cells(prague, "deprel")


def test_for_another_scheme_the_untrained_starter_proposes_nothing():
    with pytest.raises(InputError, match="only UD"):
        parsed(load_starter("en", ud=False), TEST)


@pytest.mark.parametrize("retrained_words", [0, 2000])
def test_updates_go_on_from_a_training_on_it(tmp_path, monkeypatch, retrained_words):
    monkeypatch.setattr(training, "_RETRAINED_WORDS", retrained_words)
    train(everyday(3), Settings(encoder=STARTER_ENCODER, language="en")).save(tmp_path / "model")
    parser = update(Parser.load(tmp_path / "model"), statutes(15), everyday(3), Settings())
    assert parser.from_starter
    assert min(scores(parser, statutes(20, seed=1))[key] for key in ("LAS", "UPOS")) >= 95


def test_forgetting_keeps_what_the_starter_knew():
    parser = update(taught(statutes(2)), [], everyday(2), Settings(), forget=True)
    assert not parser.knows("shall")
    assert scores(parser, TEST)["LAS"] >= 95


def test_a_parse_that_is_all_guesswork_is_noise():
    starter = load_starter()
    assert not is_noise(starter, TEST)
    starter.model.network.roles.weight.data.zero_()  # now all words look alike to it
    starter.model.network.reach.weight.data.zero_()
    assert is_noise(starter, TEST)
