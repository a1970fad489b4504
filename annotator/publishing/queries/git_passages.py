"""Lines up the sentences here with those in a commit.

The unit is a passage: one stretch of text, as each side divides it into sentences. Nearly always
that is one sentence on each side. It is more where a side has split or joined sentences.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotator.corpora.models import Sentence, Status
from annotator.nlp.batches.matching import Identity, match_sentences
from annotator.nlp.batches.regrouping import find_groups
from annotator.nlp.publishing.git.files import Block, TreebankInGit
from annotator.nlp.treebank.reading import read_sentence
from annotator.publishing.models import Repository, SyncedSentence

_UNCHANGED = Identity("", "", frozenset())


class Spot(NamedTuple):
    """Where a sentence is in the commit."""

    path: str
    number: int  # from 0, within the file


class Local(NamedTuple):
    """What a sync needs to know of every sentence, without reading its history."""

    pk: int
    corpus: int
    position: int
    version: int
    status: str
    annotators: int
    merged_into: int | None
    split_from: int | None
    gold: str | None
    gold_version: int | None


@dataclass
class Passage:
    links: list[SyncedSentence] = field(default_factory=list)
    sentences: list[Local] = field(default_factory=list)  # without those merged into another
    blocks: dict[Spot, Block] = field(default_factory=dict)
    matches: dict[Spot, int] = field(default_factory=dict)  # the sentence that a block continues

    @property
    def upstream(self) -> list[str]:
        return [block.text for block in self.blocks.values()]

    @property
    def base(self) -> list[str]:
        return [link.base for link in self.links if link.base]

    @property
    def sent(self) -> list[str]:
        return [link.sent for link in self.links if link.sent]

    @property
    def included(self) -> list[Local]:
        return [each for each in self.sentences if each.status != Status.EXCLUDED]

    @property
    def is_simple(self) -> bool:
        """One sentence here, and at most one in the commit."""
        return len(self.links) == len(self.sentences) == 1 and len(self.blocks) <= 1


def passages(
    repository: Repository, files: Mapping[str, TreebankInGit], paths: Mapping[int, str]
) -> list[Passage]:
    """In the order of the files, and then those that the commit lacks.

    `paths` names the corpora that take part, each with the path of its file.
    """
    stored = Sentence.objects.filter(corpus__in=paths).order_by("corpus", "position", "pk")
    rows = stored.values_list(*Local._fields[:-2], "approved__conllu", "approved__version")
    sentences = {row[0]: Local(*row) for row in rows}
    order = {pk: number for number, pk in enumerate(sentences)}
    links = [link for link in repository.sentences.all() if link.sentence_id in sentences]
    links.sort(key=lambda link: order[link.sentence_id])
    by_file = defaultdict(list)
    for link in links:
        by_file[paths[sentences[link.sentence_id].corpus]].append(link)
    matcher = _Matcher(files, by_file)

    together = _Sets()
    for spot, link in matcher.matches.items():
        together.join(spot, link.sentence_id)
    for first, *others in matcher.groups():
        for other in others:
            together.join(first, other)
    for link in links:
        together.join(link.sentence_id, link.goes_with_id or link.sentence_id)
    on_branch = {link.sentence_id for link in links if link.base}
    for each in sentences.values():
        if each.merged_into:
            together.join(each.pk, each.merged_into)
        elif each.split_from and each.pk not in on_branch and each.status != Status.EXCLUDED:
            together.join(each.pk, each.split_from)

    found: dict[Hashable, Passage] = defaultdict(Passage)
    for spot, block in matcher.blocks.items():
        passage = found[together.root(spot)]
        passage.blocks[spot] = block
        if spot in matcher.matches:
            passage.matches[spot] = matcher.matches[spot].sentence_id
    for link in links:
        found[together.root(link.sentence_id)].links.append(link)
    for each in sentences.values():
        if not each.merged_into and together.root(each.pk) in found:
            found[together.root(each.pk)].sentences.append(each)
    return list(found.values())


class _Matcher:
    """Most sentences are just as they were, and are matched without being parsed."""

    def __init__(
        self, files: Mapping[str, TreebankInGit], links: Mapping[str, list[SyncedSentence]]
    ) -> None:
        self._links = links
        self._spots = {
            path: [Spot(path, number) for number in range(len(file.blocks))]
            for path, file in files.items()
        }
        self.blocks = {
            spot: files[path].blocks[spot.number]
            for path, spots in self._spots.items()
            for spot in spots
        }
        self.matches: dict[Spot, SyncedSentence] = {}
        self._taken: set[int] = set()
        self._identities: dict[Spot | int, Identity] = {}
        everywhere = (list(self.blocks), [link for each in links.values() for link in each])
        same_file = [(spots, links.get(path, [])) for path, spots in self._spots.items()]
        for spots, candidates in (*same_file, everywhere):
            self._match_equal(spots, candidates)
        for spots, candidates in same_file:
            self._match_similar(spots, candidates, by_place=True)
        self._match_similar(*everywhere, by_place=False)

    def groups(self) -> Iterator[list[Spot | int]]:
        """Where the commit has split or joined sentences: its blocks, and our sentences' ids."""
        for path, spots in self._spots.items():
            links = [link for link in self._links.get(path, []) if link.base]
            places = {link.pk: place for place, link in enumerate(links)}
            pairs = ((spot, self.matches.get(spot)) for spot in spots)
            matches = {s.number: places[link.pk] for s, link in pairs if link and link.pk in places}
            incoming = [self._identities.get(spot, _UNCHANGED) for spot in spots]
            stored = [self._identities.get(link.pk, _UNCHANGED) for link in links]
            for group in find_groups(incoming, stored, matches):
                blocks = [spots[index] for index in group.incoming]
                yield [*blocks, *(links[place].sentence_id for place in group.stored)]

    def _match_equal(self, spots: Sequence[Spot], links: Sequence[SyncedSentence]) -> None:
        waiting: dict[str, deque[SyncedSentence]] = defaultdict(deque)
        for link in links:
            for text in {link.base, link.sent}:
                waiting[text].append(link)
        for spot in spots:
            equal = waiting.get(self.blocks[spot].text)
            while equal and spot not in self.matches:
                if (link := equal.popleft()).pk not in self._taken:
                    self._pair(spot, link)

    def _match_similar(
        self, spots: Sequence[Spot], links: Sequence[SyncedSentence], *, by_place: bool
    ) -> None:
        spots = [spot for spot in spots if spot not in self.matches]
        links = [link for link in links if link.pk not in self._taken]
        for link in links:
            if link.pk not in self._identities:
                text = link.base or link.sent
                tree = read_sentence(text) if text else link.sentence.saved_tree
                self._identities[link.pk] = Identity.of(tree)
        if not links:
            return
        incoming = [Identity.of(self.blocks[spot].tree) for spot in spots]
        self._identities.update(zip(spots, incoming, strict=True))
        stored = [self._identities[link.pk] for link in links]
        for index, place in match_sentences(incoming, stored).items():
            new, old = incoming[index], stored[place]
            if by_place or new.hashes == old.hashes or (new.sent_id and new.sent_id == old.sent_id):
                self._pair(spots[index], links[place])

    def _pair(self, spot: Spot, link: SyncedSentence) -> None:
        self.matches[spot] = link
        self._taken.add(link.pk)


class _Sets:
    """Union-find."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def root(self, member: Hashable) -> Hashable:
        while member in self._parents:
            member = self._parents[member]
        return member

    def join(self, first: Hashable, second: Hashable) -> None:
        if (root := self.root(first)) != (other := self.root(second)):
            self._parents[root] = other
