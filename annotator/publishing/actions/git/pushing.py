"""Commits the approved work, one commit for each author, and pushes it."""

from collections import defaultdict
from collections.abc import Sequence

from dulwich.objects import ObjectID

from annotator.batches.actions.batches import Pace
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.clone import Clone, Person
from annotator.nlp.publishing.git.remote import BranchMoved, Heads, PushRefused, Remote
from annotator.publishing.actions.git.files import Checkout
from annotator.publishing.actions.git.links import relink
from annotator.publishing.models import Repository, SyncedSentence
from annotator.publishing.queries.git_outgoing import Outgoing, authors_of, files_with, outgoing

_PASSAGES_A_TRANSACTION = 100


def push(checkout: Checkout, clone: Clone, remote: Remote, heads: Heads, pace: Pace) -> int:
    """Returns how many sentences went out."""
    repository, passages = checkout.repository, checkout.passages()
    waiting = list(outgoing(passages, checkout.paths))
    side = heads.side if heads.side and heads.side not in clone.history(heads.main) else None
    on_side = _on_side_branch(clone, side, waiting)
    fresh = [each for index, each in enumerate(waiting) if on_side.get(index) != each.texts]
    links = [link for passage in passages for link in passage.links]
    sent_before = {link.pk: link.sent for link in links}
    sent_now = _sent_with(waiting)
    if not fresh and not (side and any(link.sent and link.pk not in sent_now for link in links)):
        return 0
    if side and clone.has_commits_by_others(side, heads.main):
        raise InputError(
            f"Someone else has committed to “{repository.side_branch}”. Merge that branch into "
            f"“{heads.branch}” or delete it, and sync again."
        )
    head = _commits(checkout, clone, heads.main, side, waiting, on_side)
    old = heads.side if repository.side_branch else heads.main
    # Noted first: if the process dies after the push, the next sync knows these for its own.
    _note_sent(links, sent_now, pace)
    if head != old:
        try:
            remote.push(clone, repository.side_branch or heads.branch, old, head)
        except (PushRefused, BranchMoved):
            _note_sent(links, sent_before, pace)
            raise
    if not repository.side_branch:
        _note_arrival(repository, head, waiting, pace)
    return sum(len(each.texts) for each in fresh)


def _on_side_branch(
    clone: Clone, side: ObjectID | None, waiting: Sequence[Outgoing]
) -> dict[int, list[str]]:
    """By index, the sentences that earlier syncs have put on the side branch."""
    files = clone.treebank_files(side) if side else {}
    texts = {path: data.replace(b"\r\n", b"\n") for path, data in files.items()}
    return {
        index: sent
        for index, each in enumerate(waiting)
        if (sent := each.passage.sent)
        and all(text.rstrip("\n").encode() in texts.get(each.path, b"") for text in sent)
    }


def _commits(
    checkout: Checkout,
    clone: Clone,
    main: ObjectID,
    side: ObjectID | None,
    waiting: Sequence[Outgoing],
    on_side: dict[int, list[str]],
) -> ObjectID:
    """A side branch is always the branch plus our work. It catches up by a merge commit."""
    made = dict(on_side)

    def tree() -> ObjectID:
        changes = [(waiting[index], made[index]) for index in sorted(made)]
        return clone.with_files(clone.tree_of(main), files_with(checkout.files, changes))

    head = side or main
    if side and main not in clone.history(side):
        head = clone.commit(tree(), [side, main], (), "Merge the newer commits of the main branch")
    elif side and (start := tree()) != clone.tree_of(side):
        head = clone.commit(start, [side], (), "Withdraw edits that are no longer approved")
    by_authors: dict[tuple[Person, ...], list[int]] = defaultdict(list)
    for index, each in enumerate(waiting):
        if on_side.get(index) != each.texts:
            by_authors[authors_of(each.passage)].append(index)
    for people, indices in by_authors.items():
        made |= {index: waiting[index].texts for index in indices}
        count = sum(len(waiting[index].texts) for index in indices)
        if (new := tree()) != clone.tree_of(head):
            subject = f"Correct {count:,} sentence{'s' * (count > 1)}"
            head = clone.commit(new, [head], people, subject)
    return head


def _sent_with(waiting: Sequence[Outgoing]) -> dict[int, str]:
    """By the id of a link."""
    sent = {}
    for each in waiting:
        links = {link.sentence_id: link.pk for link in each.passage.links}
        for sentence, text in zip(each.passage.included, each.texts, strict=True):
            if sentence.pk in links:
                sent[links[sentence.pk]] = text
    return sent


def _note_sent(links: Sequence[SyncedSentence], sent: dict[int, str], pace: Pace) -> None:
    changed = [link for link in links if link.sent != sent.get(link.pk, "")]
    for link in changed:
        link.sent = sent.get(link.pk, "")
    with pace.fenced():
        SyncedSentence.objects.bulk_update(changed, ["sent"], _PASSAGES_A_TRANSACTION)


def _note_arrival(
    repository: Repository, head: ObjectID, waiting: Sequence[Outgoing], pace: Pace
) -> None:
    with pace.fenced():  # first, so that a base is never ahead of the last synced commit
        repository.commit = head.decode()
        repository.save(update_fields=["commit"])
    for start in range(0, len(waiting), _PASSAGES_A_TRANSACTION):
        with pace.fenced():
            for each in waiting[start : start + _PASSAGES_A_TRANSACTION]:
                ids = (sentence.pk for sentence in each.passage.included)
                relink(repository, each.passage, list(zip(ids, each.texts, strict=True)))
