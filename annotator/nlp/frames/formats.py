"""Reads each format of frames into sentences with their frames in MISC, and writes it again."""

from collections.abc import Iterator, Sequence
from typing import IO

from annotator.nlp.frames import conll2009, conllup, salsa
from annotator.nlp.frames.inventory import FrameDefinition
from annotator.nlp.treebank.layout import CONLL2009, CONLLU
from annotator.nlp.treebank.reading import Treebank, TreebankFile
from annotator.nlp.treebank.writing import write_treebank


def read_salsa(stream: IO[bytes], name: str) -> TreebankFile:
    inventory, sentences = salsa.read_salsa(stream, name)
    return TreebankFile(Treebank(CONLLU, sentences), "salsa", inventory)


def write_salsa(treebank: Treebank, inventory: Sequence[FrameDefinition]) -> Iterator[str]:
    return salsa.write_salsa(treebank.sentences, inventory)


def read_conll2009(treebank: Treebank, name: str) -> TreebankFile:
    sentences = conll2009.from_copies(treebank.sentences, name)
    return TreebankFile(Treebank(CONLLU, sentences), "conll2009")


def write_conll2009(treebank: Treebank, _: Sequence[FrameDefinition]) -> Iterator[str]:
    return write_treebank(conll2009.to_copies(treebank.sentences), CONLL2009)


def read_conllup(treebank: Treebank, name: str) -> TreebankFile:
    return TreebankFile(conllup.from_column(treebank, name), "conllup")


def write_conllup(treebank: Treebank, _: Sequence[FrameDefinition]) -> Iterator[str]:
    plus = conllup.to_column(treebank)
    return write_treebank(plus.sentences, plus.layout)
