"""Finds, for each sentence of a newer copy of a file, the stored sentence that it continues."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from annotator.nlp.treebank.tree import Tree

_LEAST_SHARED = 0.5  # of the shorter text's runs of four letters, which suit any script
_LOOKAHEAD = 20


@dataclass(frozen=True)
class Identity:
    sent_id: str
    text: str
    hashes: frozenset[str]  # of its text, and of any that it had before

    @classmethod
    def of(cls, tree: Tree) -> "Identity":
        return cls((tree.comment("sent_id") or "")[:200], tree.text, frozenset([tree.text_hash]))


def match_sentences(incoming: Sequence[Identity], stored: Sequence[Identity]) -> dict[int, int]:
    """For each index of `incoming` that has a match, the index in `stored`.

    An id alone is not trusted, because tools renumber sentences. So sentences are matched by id
    and text, then by text, then by id and similar text, and last by place and similar text.
    """
    matcher = _Matcher(incoming, stored)
    matcher.by_key(lambda each: [(each.sent_id, h) for h in each.hashes if each.sent_id])
    # A text that a sentence once had counts only if too few sentences have it now.
    spare = Counter(each.text for each in incoming) - Counter(each.text for each in stored)
    matcher.by_key(lambda each: [] if each.text in spare else [each.text])
    matcher.by_key(lambda each: each.hashes)
    matcher.by_key(lambda each: [each.sent_id] if each.sent_id else [], resemble)
    matcher.by_place()
    return matcher.matches


class _Matcher:
    def __init__(self, incoming: Sequence[Identity], stored: Sequence[Identity]) -> None:
        self._incoming, self._stored = incoming, stored
        self.matches: dict[int, int] = {}
        self._taken: set[int] = set()

    def by_key(
        self,
        keys: Callable[[Identity], Iterable[Hashable]],
        fits: Callable[[Identity, Identity], bool] = lambda ours, theirs: True,
    ) -> None:
        """Where a key repeats, its sentences pair up in order, after the last one matched."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, each in enumerate(self._stored):
            for key in () if place in self._taken else keys(each):
                waiting[key].append(place)
        last = -1
        for index, each in enumerate(self._incoming):
            for key in () if index in self.matches else keys(each):
                free = self._next_free(waiting[key], last)
                if free is not None and fits(each, self._stored[free]):
                    self._pair(index, free)
                    break
            last = self.matches.get(index, last)

    def _next_free(self, places: deque[int], last: int) -> int | None:
        while places and places[0] in self._taken:
            places.popleft()
        near = (places[step] for step in range(min(len(places), _LOOKAHEAD)))
        later = (place for place in near if place > last and place not in self._taken)
        return next(later, places[0] if places else None)

    def by_place(self) -> None:
        """A sentence whose text was edited stands between the same neighbours as before."""
        last = -1
        for index, each in enumerate(self._incoming):
            if index not in self.matches:
                for place in range(last + 1, min(last + 1 + _LOOKAHEAD, len(self._stored))):
                    if place in self._taken:
                        break
                    if resemble(each, self._stored[place]):
                        self._pair(index, place)
                        break
            last = self.matches.get(index, last)

    def _pair(self, index: int, place: int) -> None:
        self.matches[index] = place
        self._taken.add(place)


def letters_of(text: str) -> str:
    return "".join(text.casefold().split())


def resemble(first: Identity, second: Identity) -> bool:
    ours, theirs = _letter_runs(first.text), _letter_runs(second.text)
    return len(ours & theirs) > _LEAST_SHARED * min(len(ours), len(theirs))


def _letter_runs(text: str) -> set[str]:
    letters = letters_of(text)
    return {letters[start : start + 4] for start in range(max(1, len(letters) - 3))}
