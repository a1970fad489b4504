"""Stores what the background validation found."""

from collections import defaultdict

from annotator.corpora.models import Sentence


def store_warning_counts(counts: list[tuple[Sentence, int]]) -> None:
    """A sentence that was saved meanwhile keeps the count of its newer tree."""
    revisions = defaultdict(list)
    for sentence, count in counts:
        revisions[count].append(sentence.revision_id)
    for count, ids in revisions.items():
        Sentence.objects.filter(revision__in=ids).update(warnings=count)
