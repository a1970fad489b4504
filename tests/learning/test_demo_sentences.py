"""The sentences of the demo project."""

from importlib.resources import files

import pytest
from udtools.validator import Validator

from annotator.nlp.treebank.reading import read_file

NAMES = ("everyday-train", "statute-correct", "statute-test")
PATHS = [str(files("annotator") / "demo" / f"{name}.conllu") for name in NAMES]
SENTENCES = [sentence for path in PATHS for sentence in read_file(path)]


@pytest.mark.parametrize("path", PATHS, ids=NAMES)
def test_the_ud_validator_has_neither_errors_nor_warnings_at_its_highest_level(path):
    state = Validator(lang="en", level=5, output=None).validate_files([path])

    assert str(state).strip() == "*** PASSED ***"


def test_every_sentence_is_fully_labelled_and_says_that_a_model_did_it():
    assert {sentence.comment("annotation") for sentence in SENTENCES} == {"model-labelled"}
    for word in (word for sentence in SENTENCES for word in sentence.words):
        assert "_" not in (word.lemma, word.upos, word.xpos, word.head, word.deprel)


def test_no_text_appears_twice():
    assert len({sentence.text_hash for sentence in SENTENCES}) == len(SENTENCES) == 150
