"""Records that a passage has been merged with the branch."""

from collections.abc import Sequence

from annotator.publishing.models import Repository, SyncedSentence
from annotator.publishing.queries.git_passages import Passage


def relink(
    repository: Repository,
    passage: Passage,
    bases: Sequence[tuple[int, str]],
    *,
    as_one: bool = False,
) -> None:
    """`bases` has each of the passage's sentences on the branch, with the id of ours for it.

    `as_one` keeps our sentences in one passage, so that they are pushed together or not at all.
    """
    credited = {link.sentence_id: link.credited for link in passage.links}
    golds = {each.pk: (each.gold, each.gold_version or 0) for each in passage.sentences}
    repository.sentences.filter(pk__in=[link.pk for link in passage.links]).delete()
    links = []
    for pk, base in bases:
        gold, version = golds.get(pk, (None, 0))
        link = SyncedSentence(repository=repository, sentence_id=pk, base=base)
        link.credited = version if gold == base else credited.get(pk, 0)
        link.goes_with_id = bases[0][0] if as_one else None
        links.append(link)
    SyncedSentence.objects.bulk_create(links)
