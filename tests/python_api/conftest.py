"""A small model on disk, which also knows the contraction "theold"."""

from dataclasses import replace

import pytest

from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Token
from tests.parsing.toy import everyday, toy_parser


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    def contracted(tree):
        first, second = tree.words[:2]
        return replace(tree, tokens=(Token("1-2", first.form + second.form), *tree.tokens))

    with_old = [contracted(tree) for tree in everyday(200) if tree.text.startswith("the old")]
    folder = tmp_path_factory.mktemp("python-api") / "toy"
    replace(toy_parser(), tokeniser=Tokeniser.train(everyday(20) + with_old)).save(folder)
    return folder
