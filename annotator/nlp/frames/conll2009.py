"""Frames in the style of CoNLL-2009: FILLPRED, PRED and APRED, with a sentence once for each frame.

What the columns have no place for goes into two comments, which a plain file never needs:
`# misc` has MISC cells, and `# repeated_at` says where a copy stood in the file.
"""

import heapq
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from annotator.nlp.errors import InputError
from annotator.nlp.frames.entries import SUBTREE, UNEXPRESSED, WORD, Entry
from annotator.nlp.frames.layer import (
    Element,
    Frame,
    entries_of,
    frames_of,
    with_frames,
    without_frames,
)
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items

_MISC, _REPEATED = "misc", "repeated_at"
_CELL = re.compile(r"[^\t\r\n\0\ud800-\udfff]+")


@dataclass
class _Copies:
    sentence: Tree
    frames: dict[int, Frame] = field(default_factory=dict)  # by the number of the copy in the file


def from_copies(blocks: Iterable[Tree], name: str) -> Iterator[Tree]:
    """Merges the copies of each sentence.

    They can be far apart, so the whole file is read first.
    """
    gathered: list[_Copies] = []
    latest: dict[Tree, _Copies] = {}
    for number, block in enumerate(blocks, start=1):
        frame = _read_frame(block, name)
        bare = replace(block, tokens=tuple(token._replace(extra=()) for token in block.tokens))
        copies = latest.get(bare) if frame else None
        if copies is None or frame in copies.frames.values():
            gathered.append(copies := _Copies(bare))
        if frame:
            copies.frames[number] = frame
            latest[bare] = copies
    yield from (_joined(copies, name) for copies in gathered)


def to_copies(sentences: Iterable[Tree]) -> Iterator[Tree]:
    waiting: list[tuple[int, int, Tree]] = []
    order, written = count(), 0
    for sentence in sentences:
        for due, block in _copies(sentence):
            if due:
                heapq.heappush(waiting, (due, next(order), block))
                continue
            yield block
            written += 1
        while waiting and waiting[0][0] <= written + 1:
            yield heapq.heappop(waiting)[2]
            written += 1
    yield from (block for _, _, block in sorted(waiting))


def _read_frame(block: Tree, name: str) -> Frame | None:
    frame_name, trigger, first_element = "", [], 0
    places: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for line, token in enumerate(block.tokens, start=block.line):
        if cause := _fault(token, frame_name):
            raise InputError(f"{name}:{line}: {cause}")
        _, predicate, labels = token.extra
        if predicate != BLANK:
            frame_name = predicate
            trigger.append(int(token.id))
        for label in split_items(labels):
            element, _, kind = label.rpartition(":")
            if kind not in (WORD, *UNEXPRESSED) or not element:
                element, kind = label, SUBTREE
            places[element][kind].append(int(token.id))
            first_element = first_element or line
    if places and not trigger:
        raise InputError(f"{name}:{first_element}: APRED names an element, but no word has a PRED")
    elements = (Element.at(element, found) for element, found in sorted(places.items()))
    return Frame(frame_name, tuple(trigger), tuple(elements)) if trigger else None


def _fault(token: Token, frame_name: str) -> str | None:
    fills, predicate, labels = token.extra
    if not token.is_word and set(token.extra) != {BLANK}:
        return "only a word can be a trigger or an element; move this to a word's line"
    if fills != (BLANK if predicate == BLANK else "Y"):
        return "FILLPRED must be Y where PRED names a frame, and _ elsewhere"
    if frame_name and predicate not in (BLANK, frame_name):
        return "this is a second frame; repeat the sentence for it"
    return "APRED has an empty label" if "" in split_items(labels) else None


def _joined(copies: _Copies, name: str) -> Tree:
    sentence = with_frames(_with_misc(copies.sentence, name), copies.frames.values())
    numbers, frames = list(copies.frames), frames_of(sentence)
    in_order = frames == list(copies.frames.values())
    if not numbers or (in_order and numbers[-1] - numbers[0] == len(numbers) - 1):
        return sentence
    keys = {frame: frame.key for frame in frames}
    places = " ".join(f"{keys[copies.frames[number]]}:{number}" for number in numbers[1:])
    return replace(sentence, comments=(*sentence.comments, f"# {_REPEATED} = {places}"))


def _with_misc(block: Tree, name: str) -> Tree:
    try:
        cells = json.loads(block.comment(_MISC) or "")
    except (ValueError, RecursionError):
        cells = None
    if not isinstance(cells, dict):
        return _spaced(block)
    if not all(isinstance(cell, str) and _CELL.fullmatch(cell) for cell in cells.values()):
        raise InputError(f"{name}:{block.line}: the comment `# misc` must give text for each ID")
    tokens = (t._replace(misc=cells.get(t.id, t.misc)) for t in _spaced(block).tokens)
    return Tree(tuple(tokens), _comments_without(block, _MISC), block.line)


def _spaced(bare: Tree) -> Tree:
    """Restores the spacing from `# text`, if the words spell that text."""
    text, unspaced, at = bare.comment("text") or "", set(), 0
    for token in bare.surface_tokens:
        if not text.startswith(token.form, at):
            return bare
        at += len(token.form)
        if text[at : at + 1].strip():
            unspaced.add(token.id)
        while text[at : at + 1].isspace():
            at += 1
    tokens = (t.with_misc("SpaceAfter", "No") if t.id in unspaced else t for t in bare.tokens)
    return replace(bare, tokens=tuple(tokens))


def _copies(sentence: Tree) -> Iterator[tuple[int, Tree]]:
    """A copy of the sentence for each frame, with its place in the file, or 0 to write it here."""
    pairs = (each.partition(":") for each in (sentence.comment(_REPEATED) or "").split())
    due = {key: int(number) for key, _, number in pairs if number.isdecimal() and len(number) < 10}
    frames, block = frames_of(sentence), _bare_block(sentence)
    if not frames:
        yield 0, block
    stays = any(frame.key not in due for frame in frames)
    for frame in frames:
        yield due.get(frame.key, 0) if stays else 0, _with_columns(block, frame)


def _bare_block(sentence: Tree) -> Tree:
    comments = _comments_without(sentence, _REPEATED)
    tokens = tuple(token._replace(misc=BLANK, extra=()) for token in sentence.tokens)
    pairs = zip(
        without_frames(sentence).tokens, _spaced(Tree(tokens, comments)).tokens, strict=True
    )
    cells = {token.id: token.misc for token, implied in pairs if token.misc != implied.misc}
    note = [f"# {_MISC} = {json.dumps(cells, ensure_ascii=False)}"] if cells else []
    return Tree(tokens, (*comments, *note))


def _with_columns(block: Tree, frame: Frame) -> Tree:
    labels: dict[int, list[str]] = defaultdict(list)
    for word, entry in entries_of(frame, ""):
        if entry.element:
            labels[word].append(_label(entry))

    def filled(word: Token) -> Token:
        predicate = ("Y", frame.name) if int(word.id) in frame.trigger else (BLANK, BLANK)
        return word._replace(extra=(*predicate, join_items(labels[int(word.id)])))

    return block.with_words(map(filled, block.words))


def _label(entry: Entry) -> str:
    return entry.element if entry.value == SUBTREE else f"{entry.element}:{entry.value}"


def _comments_without(sentence: Tree, key: str) -> tuple[str, ...]:
    return tuple(line for line in sentence.comments if not line.startswith(f"# {key} = "))
