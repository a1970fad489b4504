"""Finds the approved work that the branch does not have yet, and whose work it is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from annotator.accounts.models import User
from annotator.corpora.models import Origin, Revision
from annotator.nlp.publishing.git.clone import Person
from annotator.nlp.publishing.git.files import TreebankInGit
from annotator.publishing.queries.git_passages import Passage


@dataclass(frozen=True)
class Outgoing:
    passage: Passage
    path: str
    after: int  # for new sentences, the number of the block that they follow; -1 at the start
    texts: list[str]


def outgoing(passages: Sequence[Passage], paths: Mapping[int, str]) -> Iterator[Outgoing]:
    """Only gold trees go out, and the parts of a split or a merge only once all are gold."""
    last_block = dict.fromkeys(paths.values(), -1)
    local = (passage for passage in passages if passage.sentences)
    for passage in sorted(local, key=lambda each: each.sentences[0][1:3]):  # corpus and position
        path = next((spot.path for spot in passage.blocks), paths[passage.sentences[0].corpus])
        texts = [each.gold or "" for each in passage.included]
        is_merged = passage.upstream == passage.base
        in_one_file = all(spot.path == path for spot in passage.blocks)
        if is_merged and in_one_file and texts and all(texts) and texts != passage.base:
            yield Outgoing(passage, path, last_block[path], texts)
        for spot in passage.blocks:
            last_block[spot.path] = spot.number


def files_with(
    files: Mapping[str, TreebankInGit], changes: Sequence[tuple[Outgoing, Sequence[str]]]
) -> dict[str, bytes]:
    """The changed files, with the given sentences in the place of each passage."""
    replaced: dict[str, dict[int, Sequence[str]]] = defaultdict(dict)
    inserted: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each, texts in changes:
        numbers = [spot.number for spot in each.passage.blocks]
        if numbers:
            replaced[each.path] |= {**dict.fromkeys(numbers, ()), numbers[0]: texts}
        else:
            inserted[each.path][each.after] += texts
    return {
        path: (files.get(path) or TreebankInGit(path, b"")).changed(replaced[path], inserted[path])
        for path in {*replaced, *inserted}
    }


def authors_of(passage: Passage) -> tuple[Person, ...]:
    """Everyone who changed its trees since they were last on the branch, the earliest first."""
    credited = {link.sentence_id: link.credited for link in passage.links}
    people = []
    for sentence in passage.included:
        revisions = Revision.objects.filter(
            sentence=sentence.pk, version__lte=sentence.gold_version or 0
        )
        history = list(revisions.select_related("author").order_by("version"))
        changes = [new for old, new in pairwise(history) if new.conllu != old.conllu]
        since = credited.get(sentence.pk, 0)
        ours = [each for each in changes if each.version > since and each.origin != Origin.GIT]
        people += [_person(each.author) for each in ours or history[-1:] if each.author]
    return tuple(dict.fromkeys(people))


def _person(user: User) -> Person:
    address = user.email or f"{user.username.replace('@', '.')}@treemend.invalid"
    return Person(user.get_full_name() or user.username, address)
