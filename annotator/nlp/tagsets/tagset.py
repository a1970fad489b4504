"""What a tag is made of, and which tags a tagset allows beyond those that were seen."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice

from annotator.nlp.treebank.tree import BLANK, Token

COLUMNS = ("xpos", "upos", "upos+feats")
COLUMN_NAMES = {columns: columns.upper().replace("+", " and ") for columns in COLUMNS}
MAX_NEW_TAGS = 5000
_SEPARATORS = ":|."
_LARGEST_ATOMIC_TAGSET = 100  # in a smaller one, the letters of a tag are not taken for values
_SURPRISING_ABSENCE = 4  # two values that should have met this often, and never did, cannot


def tag_of(word: Token, columns: str) -> str:
    """One string for a word's tag: `NOUN Case=Nom|Number=Sing` for `upos+feats`."""
    if columns == "xpos":
        return word.xpos
    if columns == "upos" or BLANK in (word.upos, word.feats):
        return word.upos
    return f"{word.upos} {word.feats}"


def with_tag(word: Token, columns: str, tag: str) -> Token:
    if columns == "xpos":
        return word._replace(xpos=tag)
    if columns == "upos":
        return word._replace(upos=tag)
    upos, _, feats = tag.partition(" ")
    return word._replace(upos=upos, feats=feats or BLANK)


def share_a_column(first: str, second: str) -> bool:
    return not set(first.split("+")).isdisjoint(second.split("+"))


@dataclass(frozen=True)
class Notation:
    """How tags divide into a word class and its values."""

    columns: str
    separator: str  # of XPOS values; empty where each letter is one, as in `Ncmsn`

    @classmethod
    def of(cls, columns: str, tags: Collection[str]) -> "Notation":
        for separator in _SEPARATORS:
            if columns == "xpos" and 3 * sum(separator in tag[1:-1] for tag in tags) > len(tags):
                return cls(columns, separator)
        return cls(columns, "")

    def split(self, tag: str) -> tuple[str, ...]:
        """Splits a tag into its word class, followed by its values."""
        if self.columns == "xpos":
            return tuple(tag.split(self.separator) if self.separator else tag)
        upos, _, feats = tag.partition(" ")
        return (upos, *feats.split("|")) if feats else (upos,)

    def join(self, pieces: tuple[str, ...]) -> str:
        if self.columns == "xpos":
            return self.separator.join(pieces)
        return f"{pieces[0]} {'|'.join(pieces[1:])}".rstrip()

    def parts(self, tag: str) -> tuple[str, ...]:
        """Like `split`, but a lone letter is named by its place: `N`, `N1c`, `N2m`."""
        return _parts(self, tag)

    def scored_parts(self, tag: str) -> tuple[str, ...]:
        """A tag's parts and its shape, so that a model also learns a word's attributes."""
        return (*self.parts(tag), f"({','.join(self.shape(tag))})")

    def new_tags(self, seen: Mapping[str, int]) -> list[str]:
        """Well-formed tags that are not among those seen, which come with their counts.

        A new tag has the word class and the attributes of some seen tags, and takes each value
        from one of them. It joins no two values that those tags keep apart.
        """
        if self.columns == "xpos" and not self.separator and len(seen) <= _LARGEST_ATOMIC_TAGSET:
            return []
        shapes: defaultdict[tuple[str, ...], Counter[tuple[Value, ...]]] = defaultdict(Counter)
        for tag in sorted(seen):
            shapes[self.shape(tag)][tuple(enumerate(self.split(tag)))] = seen[tag]
        composed = (
            self.join(tuple(value for _, value in values))
            for tags in shapes.values()
            for values in _combinations(tags)
        )
        return list(islice((tag for tag in composed if tag not in seen), MAX_NEW_TAGS))

    def shape(self, tag: str) -> tuple[str, ...]:
        """The word class and the names of its attributes.

        In a positional tagset the names are empty.
        """
        word_class, *values = self.split(tag)
        return (word_class, *(value.rpartition("=")[0] for value in values))


@lru_cache(maxsize=1 << 15)
def _parts(notation: Notation, tag: str) -> tuple[str, ...]:
    word_class, *values = notation.split(tag)
    if notation.columns == "xpos" and not notation.separator:
        values = [f"{word_class}{place}{value}" for place, value in enumerate(values, start=1)]
    return (word_class, *values)


Value = tuple[int, str]  # a place in a tag, and what fills it


def _combinations(tags: Counter[tuple[Value, ...]]) -> list[tuple[Value, ...]]:
    alone: Counter[Value] = Counter()
    for tag, count in tags.items():
        alone.update(dict.fromkeys(tag, count))
    together = {pair for tag in tags for pair in combinations(tag, 2)}
    surprising = _SURPRISING_ABSENCE * tags.total()

    def can_meet(first: Value, second: Value) -> bool:
        return (first, second) in together or alone[first] * alone[second] < surprising

    started: list[tuple[Value, ...]] = [()]
    for choices in zip(*tags, strict=True):
        values = dict.fromkeys(choices)
        longer = (
            (*start, value)
            for start in started
            for value in values
            if all(can_meet(earlier, value) for earlier in start)
        )
        started = list(islice(longer, MAX_NEW_TAGS))
    return started
