"""Text that is tagged both ways: in two columns of one file, or in two files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from annotator.nlp.errors import InputError
from annotator.nlp.tagsets.matching import matching_words
from annotator.nlp.tagsets.tagset import COLUMNS, tag_of
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import BLANK, Tree


@dataclass(frozen=True)
class Pair:
    """A sentence with its source tags, and each word's target tag, or BLANK if it has none."""

    sentence: Tree
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Stretch:
    """A run of words in one file that the other file lacks."""

    place: str  # such as `file:line`
    forms: tuple[str, ...]


@dataclass(frozen=True)
class ParallelText:
    name: str  # for messages
    source: str  # one of COLUMNS
    target: str
    pairs: Sequence[Pair]
    unaligned: Sequence[Stretch] = ()

    @classmethod
    def from_columns(cls, text: RunningText, source: str, target: str) -> "ParallelText":
        check_direction(source, target)
        check_columns(text, source)
        check_columns(text, target)
        pairs = [
            Pair(sentence, tuple(tag_of(word, target) for word in sentence.words))
            for sentence in text.sentences
        ]
        return cls(text.name, source, target, pairs)

    @classmethod
    def from_texts(
        cls, text: RunningText, other: RunningText, source: str, target: str
    ) -> "ParallelText":
        """Aligns two copies of a text.

        They may differ in tokens and sentences, and may lack passages.
        """
        check_columns(text, source)
        check_columns(other, target)
        matched = matching_words(text.column("form"), other.column("form"))
        partners: dict[int, int] = {}
        pairs = []
        for sentence, first in zip(text.sentences, text.first_words.tolist(), strict=True):
            words = range(first, first + len(sentence.words))
            found = {word: matched[word] for word in words if word in matched}
            # A few equal words in unlike sentences are chance.
            if 2 * len(found) > len(words):
                partners |= found
                tags = {ours: tag_of(other.words[theirs], target) for ours, theirs in found.items()}
                pairs.append(Pair(sentence, tuple(tags.get(word, BLANK) for word in words)))
        if not pairs:
            raise InputError(
                f"{text.name} and {other.name} have no sentence in common. "
                "They must hold the same text, in the same order."
            )
        unaligned = _unaligned(text, partners) + _unaligned(other, partners.values())
        return cls(text.name, source, target, pairs, unaligned)


def check_direction(source: str, target: str) -> None:
    """Refuses source and target columns that overlap, when both come from the same text."""
    if set(target.split("+")) <= set(source.split("+")):
        raise InputError(
            f"There is nothing to learn from {source} to {target} within one text. Choose "
            "other columns, or give a second copy of the text in the other tagset."
        )


def check_columns(text: RunningText, columns: str) -> None:
    if columns not in COLUMNS:
        raise InputError(f"The columns must be one of {', '.join(COLUMNS)}.")
    for column in columns.split("+"):
        if all(getattr(word, column) == BLANK for word in text.words):
            raise InputError(
                f"{text.name}: no word has a value in {column.upper()}, which {columns} needs. "
                "Choose columns that are filled."
            )


def _unaligned(text: RunningText, aligned: Iterable[int]) -> list[Stretch]:
    has_partner = set(aligned)
    stretches = []
    for found, run in groupby(range(len(text.words)), key=has_partner.__contains__):
        if not found:
            words = list(run)
            forms = tuple(text.words[word].form for word in words)
            stretches.append(Stretch(_place(text, words[0]), forms))
    return stretches


def _place(text: RunningText, word: int) -> str:
    number = int(text.sentence_of[word])
    sentence = text.sentences[number]
    if not sentence.line:
        return f"{text.name}, sentence {number + 1}, word {text.words[word].id}"
    return f"{text.name}:{sentence.line_of(text.words[word].id)}"
