"""Reads a file of any format into sentences with their frames in MISC, and writes them again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from annotator.nlp.decoding import decode_lines
from annotator.nlp.frames import conll2009, conllup
from annotator.nlp.frames.format_names import is_xml
from annotator.nlp.frames.inventory import FrameDefinition
from annotator.nlp.frames.salsa import read_salsa, write_salsa
from annotator.nlp.treebank.layout import CONLL2009, CONLLU, Layout
from annotator.nlp.treebank.reading import Treebank, read_lines
from annotator.nlp.treebank.sentence import Sentence
from annotator.nlp.treebank.writing import write_treebank


@dataclass(frozen=True)
class FramedFile:
    treebank: Treebank
    frame_format: str = ""  # empty where any frames were in MISC already
    inventory: Sequence[FrameDefinition] = ()  # what the file itself defines


def read_frames(stream: IO[bytes], name: str, encoding: str | None = None) -> FramedFile:
    """The sentences are read as they are asked for, so the stream has to stay open."""
    if is_xml(name):
        inventory, sentences = read_salsa(stream, name)
        return FramedFile(Treebank(CONLLU, sentences), "salsa", inventory)
    treebank = read_lines(decode_lines(stream, name, encoding), name)
    if treebank.layout == CONLL2009:
        sentences = conll2009.from_copies(treebank.sentences, name)
        return FramedFile(Treebank(CONLLU, sentences), "conll2009")
    if conllup.COLUMN in treebank.layout.columns:
        return FramedFile(conllup.from_column(treebank, name), "conllup")
    return FramedFile(treebank)


def read_framed_file(path: Path, encoding: str | None = None) -> list[Sentence]:
    with path.open("rb") as stream:
        return list(read_frames(stream, str(path), encoding).treebank.sentences)


def write_frames(
    sentences: Iterable[Sentence],
    layout: Layout,
    frame_format: str,
    inventory: Sequence[FrameDefinition] = (),
) -> Iterator[str]:
    """In any other format, the frames stay in MISC."""
    if frame_format == "salsa":
        return write_salsa(sentences, inventory)
    if frame_format == "conll2009":
        return write_treebank(conll2009.to_copies(sentences), CONLL2009)
    if frame_format == "conllup":
        plus = conllup.to_column(Treebank(layout, iter(sentences)))
        return write_treebank(plus.sentences, plus.layout)
    return write_treebank(sentences, layout)
