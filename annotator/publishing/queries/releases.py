"""What goes into a release, and what the stored ones hold."""

import zipfile
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import Annotation, Revision, RevisionKind, Sentence, Split
from annotator.corpora.queries.datasets import held_out_hashes
from annotator.nlp.publishing.comparison import Fate, Released, fates
from annotator.nlp.publishing.documents import Contributor
from annotator.publishing.models import Release

_BATCH = 500


@dataclass(frozen=True)
class Entry:
    """The ids that locate an approved tree. The tree itself is read later."""

    sentence: int
    revision: int
    corpus: int
    document: int
    hashes: frozenset[str]


def releases_of(project: Project) -> QuerySet[Release]:
    return project.releases.select_related("author").defer("packed_contents")


def access_release(user: User, pk: int) -> Release:
    release = get_object_or_404(Release.objects.select_related("project", "author"), pk=pk)
    require_role(release.project, user, Role.VIEWER)
    return release


def access_two(user: User, pk: int, other: int) -> tuple[Release, Release]:
    first = access_release(user, pk)
    return first, get_object_or_404(first.project.releases, pk=other)


def release_entries(
    project: Project, corpora: Collection[int]
) -> tuple[dict[str, list[Entry]], int]:
    """The entries by split, and how many were left out because test or dev has the same text."""
    gold = Sentence.objects.gold().filter(project=project, corpus__in=corpora)
    fields = ("split", "pk", "approved", "corpus", "document", "text_hash", "former_hashes")
    approved = defaultdict(list)
    rows = gold.order_by("corpus", "position").values_list(*fields)
    for split, pk, revision, corpus, document, text_hash, former in rows:
        approved[split].append(
            Entry(pk, revision, corpus, document, frozenset([text_hash, *former]))
        )
    in_test = {text for entry in approved[Split.TEST] for text in entry.hashes}
    in_dev = {text for entry in approved[Split.DEV] for text in entry.hashes}
    barred = {"train": held_out_hashes(project) | in_test | in_dev, "dev": in_test, "test": set()}
    kept = {
        split: [entry for entry in approved[split] if texts.isdisjoint(entry.hashes)]
        for split, texts in barred.items()
    }
    left_out = sum(len(approved[split]) - len(entries) for split, entries in kept.items())
    return {split: entries for split, entries in kept.items() if entries}, left_out


def contributors(entries: list[Entry]) -> list[Contributor]:
    """Everyone who saved a tree on the way to one of these, those with most sentences first."""
    sentences: dict[int, set[int]] = defaultdict(set)
    for start in range(0, len(entries), _BATCH):
        last = {entry.sentence: entry.revision for entry in entries[start : start + _BATCH]}
        saves = Revision.objects.filter(sentence__in=last, author__isnull=False)
        saves = saves.exclude(
            kind__in=(RevisionKind.UPLOAD, RevisionKind.STATUS, RevisionKind.RETURNED)
        )
        for pk, sentence, author in saves.values_list("pk", "sentence", "author"):
            if pk <= last[sentence]:
                sentences[author].add(sentence)
        apart = Annotation.objects.filter(sentence__in=last, finished=True)
        for sentence, author in apart.values_list("sentence", "author"):
            sentences[author].add(sentence)
    people = [
        Contributor(
            user.get_full_name() or user.username, len(sentences[user.pk]), surname_first(user)
        )
        for user in User.objects.filter(pk__in=sentences)
    ]
    return sorted(people, key=lambda person: (-person.sentences, person.name))


def surname_first(user: User) -> str:
    return ", ".join(filter(None, [user.last_name, user.first_name])) or user.username


def read_member(release: Release, name: str) -> str:
    """One text file of the archive, by its name within the treebank's folder."""
    with release.file.open("rb") as stored, zipfile.ZipFile(stored) as archive:
        [path] = [path for path in archive.namelist() if path.endswith(f"/{name}")]
        return archive.read(path).decode()


def compare_releases(older: Release, newer: Release) -> list[Fate]:
    """From the archives, which outlive the corpora that they were made from."""
    return list(fates(_released(older), _released(newer)))


def _released(release: Release) -> dict[int, Released]:
    return {
        sentence: Released(split, f"{block}\n\n")
        for split, (name, ids) in release.contents.items()
        for sentence, block in zip(ids, read_member(release, name).split("\n\n"), strict=False)
    }
