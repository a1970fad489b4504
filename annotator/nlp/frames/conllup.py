"""Frames in a CoNLL-U Plus column of their own, numbered: `1=Obligation;2:Action=subtree`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from annotator.nlp.errors import InputError
from annotator.nlp.frames.entries import PREFIX, read_entry
from annotator.nlp.frames.format_names import COLUMN
from annotator.nlp.frames.layer import entries_of, frames_of, with_frames, without_frames
from annotator.nlp.treebank.layout import CONLLU, Layout
from annotator.nlp.treebank.reading import Treebank
from annotator.nlp.treebank.tree import BLANK, Token, Tree


def from_column(treebank: Treebank, name: str) -> Treebank:
    place = treebank.layout.extra_columns.index(COLUMN)
    columns = tuple(column for column in treebank.layout.columns if column != COLUMN)
    layout = Layout.declaring(columns if "MISC" in columns else (*columns, "MISC"))
    sentences = (_read(sentence, place, name) for sentence in treebank.sentences)
    return Treebank(CONLLU if layout.columns == CONLLU.columns else layout, sentences)


def to_column(treebank: Treebank) -> Treebank:
    width = len(treebank.layout.extra_columns)
    sentences = (_written(sentence, width) for sentence in treebank.sentences)
    return Treebank(Layout.declaring((*treebank.layout.columns, COLUMN)), sentences)


def _read(sentence: Tree, place: int, name: str) -> Tree:
    numbered = Tree(tuple(_as_misc(sentence, place, name)))
    frames = frames_of(numbered)
    for line, token in enumerate(without_frames(numbered).tokens, start=sentence.line):
        if token.misc != BLANK:
            raise InputError(f"{name}:{line}: this belongs to a frame that no word triggers")
    tokens = (t._replace(extra=t.extra[:place] + t.extra[place + 1 :]) for t in sentence.tokens)
    return with_frames(replace(sentence, tokens=tuple(tokens)), frames)


def _as_misc(sentence: Tree, place: int, name: str) -> Iterator[Token]:
    for line, token in enumerate(sentence.tokens, start=sentence.line):
        cell = token.extra[place]
        items = [] if cell in (BLANK, "*") else [PREFIX + item for item in cell.split(";")]
        if "|" in cell or not all(map(read_entry, items)):
            expected = "1=Frame, 1:Element=subtree or 1:Element=word, with ; between them"
            raise InputError(f"{name}:{line}: {COLUMN} takes {expected}")
        yield token._replace(misc="|".join(items) or BLANK)


def _written(sentence: Tree, width: int) -> Tree:
    cells = defaultdict(list)
    for number, frame in enumerate(frames_of(sentence), start=1):
        for word, entry in entries_of(frame, str(number)):
            cells[str(word)].append(str(entry).removeprefix(PREFIX))
    tokens = (
        token._replace(
            extra=(*(token.extra or [BLANK] * width), ";".join(cells[token.id]) or BLANK)
        )
        for token in without_frames(sentence).tokens
    )
    return replace(sentence, tokens=tuple(tokens))
