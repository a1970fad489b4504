"""Finds where a file has split, joined or re-divided the stored sentences.

Such changes must be made together or not at all, or text would be repeated or dropped.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from annotator.nlp.batches.matching import Identity, letters_of, resemble


@dataclass
class Group:
    """Sentences that share one stretch of text, as indices in order."""

    incoming: list[int] = field(default_factory=list)
    stored: list[int] = field(default_factory=list)


def find_groups(
    incoming: Sequence[Identity], stored: Sequence[Identity], matches: Mapping[int, int]
) -> list[Group]:
    """`matches` is what `match_sentences` gives."""
    groups: list[Group] = []
    free_incoming = set(range(len(incoming))) - matches.keys()
    free_stored = set(range(len(stored))) - set(matches.values())

    def growth(index: int) -> int:
        new, old = incoming[index].text, stored[matches[index]].text
        return 0 if new == old else len(letters_of(new)) - len(letters_of(old))

    for index, place in sorted(matches.items()):
        if not (grown := growth(index)):
            continue
        group = Group([index], [place])
        if grown < 0:
            group.incoming += _parts(incoming, index, free_incoming, _is_part_of(stored[place]))
        else:
            group.stored += _parts(stored, place, free_stored, _is_part_of(incoming[index]))
        free_incoming -= set(group.incoming)
        free_stored -= set(group.stored)
        follows = matches.get(index - 1) == place - 1
        if follows and growth(index - 1) * grown < 0:  # the boundary between the two has moved
            group.incoming += groups[-1].incoming
            group.stored += groups.pop().stored
        groups.append(Group(sorted(group.incoming), sorted(group.stored)))
    return [group for group in groups if len(group.incoming) + len(group.stored) > 2]


def _is_part_of(whole: Identity) -> Callable[[Identity], bool]:
    def is_part(part: Identity) -> bool:
        letters = letters_of(part.text)
        return bool(letters) and (letters in letters_of(whole.text) or resemble(part, whole))

    return is_part


def _parts(
    sentences: Sequence[Identity],
    start: int,
    unmatched: Collection[int],
    is_part: Callable[[Identity], bool],
) -> Iterator[int]:
    """The unmatched neighbours on both sides, for as long as they are parts of the same text."""
    for step in (-1, 1):
        index = start + step
        while index in unmatched and is_part(sentences[index]):
            yield index
            index += step
