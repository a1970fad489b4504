"""Stores what the background validation found."""

from annotator.models import Sentence


def store_warning_counts(counts: list[tuple[Sentence, int]]) -> None:
    """A sentence that was saved meanwhile keeps the count of its newer tree."""
    for sentence, count in counts:
        Sentence.objects.filter(pk=sentence.pk, version=sentence.version).update(warnings=count)
