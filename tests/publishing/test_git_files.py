"""Addresses as people type them, and files whose other bytes a commit must leave alone."""

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.addresses import Credentials, as_url, read_address
from annotator.nlp.publishing.git.files import TreebankInGit
from tests.samples import conllu, edited, numbered

A, B, C = map(conllu, numbered(3))
HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n2\t", "\r\n2\t"),
    "header": lambda text: HEADER + text,
    "no last newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n" + text.replace("\n\n", "\n\n\n"),
    "trailing tabs": lambda text: text.replace("root\t_\t_", "root\t_\t_\t"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_change_keeps_every_other_byte_however_the_file_was_saved(save):
    file = TreebankInGit("a.conllu", save(A + B).encode())
    assert [block.text for block in file.blocks] == [A, B]
    new = edited(B, 1, lemma="article")
    assert file.changed({1: [new]}, {}) == save(A + new).encode()
    longer = TreebankInGit("a.conllu", file.changed({0: []}, {-1: [C], 1: [C, A]}))
    assert [block.text for block in longer.blocks] == [C, B, C, A]


def test_a_password_is_taken_out_of_the_address():
    typed = " https://ada:p%40ss@example.org/t.git "
    assert read_address(typed) == ("https://example.org/t.git", Credentials("ada", "p@ss"))
    assert as_url(read_address("git@example.org:t.git")[0]) == "ssh://git@example.org/t.git"


@pytest.mark.parametrize(
    "typed", ["treebank", "../t.git", "ftp://example.org/t", "https://", "ssh://a:b@example.org/t"]
)
def test_what_is_no_address_is_refused_with_examples(typed):
    with pytest.raises(InputError, match="such as"):
        read_address(typed)
