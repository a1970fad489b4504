"""Reads the frames out of a sentence's MISC column, and writes them into it."""

import string
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from annotator.nlp.frames.entries import PREFIX, SUBTREE, UNEXPRESSED, WORD, Entry, read_entry
from annotator.nlp.treebank.tree import Token, Tree, join_items, split_items

_KEY_SIGNS = string.digits + string.ascii_lowercase


@dataclass(frozen=True)
class Element:
    name: str
    heads: tuple[int, ...] = ()  # of subtrees, which follow later changes to the tree
    words: tuple[int, ...] = ()  # taken one by one
    unexpressed: str = ""

    @classmethod
    def at(cls, name: str, places: Mapping[str, Sequence[int]]) -> "Element":
        """Builds an element from its entries: for each value, the words that carry it."""
        absence = next((kind for kind in UNEXPRESSED if kind in places), "")
        return cls(name, tuple(places.get(SUBTREE, ())), tuple(places.get(WORD, ())), absence)


@dataclass(frozen=True)
class Frame:
    name: str
    trigger: tuple[int, ...]
    elements: tuple[Element, ...] = ()  # by name
    key: str = field(default="", compare=False)


def frames_of(sentence: Tree) -> list[Frame]:
    """A sentence's frames, in the order of their triggers.

    Elements without a trigger are left out.
    """
    marks: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
    for word in sentence.words:
        if PREFIX in word.misc:
            for entry in filter(None, map(read_entry, split_items(word.misc))):
                marks[entry.key].append((int(word.id), entry))
    frames = (_frame(key, found) for key, found in marks.items())
    return sorted(filter(None, frames), key=lambda frame: (frame.trigger, frame.name))


def _frame(key: str, marks: list[tuple[int, Entry]]) -> Frame | None:
    triggers = [(word, entry.value) for word, entry in marks if not entry.element]
    if not triggers:
        return None
    places: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for word, entry in marks:
        if entry.element:
            places[entry.element][entry.value].append(word)
    elements = (Element.at(name, found) for name, found in sorted(places.items()))
    return Frame(triggers[0][1], tuple(word for word, _ in triggers), tuple(elements), key)


def entries_of(frame: Frame, key: str) -> Iterator[tuple[int, Entry]]:
    """A frame's MISC entries, each with the ID of the word that carries it."""
    yield from ((word, Entry(key, "", frame.name)) for word in frame.trigger)
    for element in frame.elements:
        yield from ((word, Entry(key, element.name, SUBTREE)) for word in element.heads)
        yield from ((word, Entry(key, element.name, WORD)) for word in element.words)
        if element.unexpressed:
            yield frame.trigger[0], Entry(key, element.name, element.unexpressed)


def with_frames(sentence: Tree, frames: Iterable[Frame]) -> Tree:
    """Adds frames to the ones that the sentence already has."""
    items = (item for word in sentence.words for item in split_items(word.misc))
    taken = {entry.key for entry in map(read_entry, items) if entry}
    added = defaultdict(list)
    for frame in frames:
        key = new_key(sentence, frame.trigger[0], taken)
        taken.add(key)
        for word, entry in entries_of(frame, key):
            added[word].append(str(entry))
    words = ((sentence.words[word - 1], entries) for word, entries in added.items())
    return sentence.with_words(
        word._replace(misc=join_items([*split_items(word.misc), *entries]))
        for word, entries in words
    )


def without_frames(sentence: Tree) -> Tree:
    """Removes the frames from MISC. Entries whose trigger was deleted stay there."""
    keys = {frame.key for frame in frames_of(sentence)}

    def bare(word: Token) -> Token:
        entries = ((item, read_entry(item)) for item in split_items(word.misc))
        kept = (item for item, entry in entries if not (entry and entry.key in keys))
        return word._replace(misc=join_items(kept))

    return sentence.with_words(bare(word) for word in sentence.words if PREFIX in word.misc)


def new_key(sentence: Tree, trigger: int, taken: Container[str]) -> str:
    """A hash (FNV-1a) of the words and the trigger's place.

    So two annotators give one trigger the same key, and two sentences that are merged do not.
    """
    number = 0x811C9DC5
    for character in " ".join([*(word.form for word in sentence.words), str(trigger)]):
        number = (number ^ ord(character)) * 0x01000193 % 2**32
    while (key := "".join(_KEY_SIGNS[number // 36**place % 36] for place in (3, 2, 1, 0))) in taken:
        number += 1
    return key
