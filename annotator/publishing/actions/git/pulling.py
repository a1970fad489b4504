"""Brings a commit's changes into the corpora, as one batch.

A passage's change and its new base are written in one transaction. So a sync that is killed
halfway has merged some passages and not the others, and the next one goes on from there.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.accounts.models import User
from annotator.batches.actions.batches import (
    OUTCOME_FIELDS,
    Pace,
    change_from,
    for_a_moment,
    lock_corpora,
)
from annotator.batches.actions.outside_changes import apply_outside
from annotator.batches.models import Batch, BatchChange, BatchState, ChangeState
from annotator.batches.queries.batches import Finding, Place
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Origin, Sentence
from annotator.corpora.state import Approval
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.treebank.tree import Tree
from annotator.publishing.actions.git.files import Checkout
from annotator.publishing.actions.git.links import relink
from annotator.publishing.models import SyncedSentence
from annotator.publishing.queries.git_merging import Plan, plan_for
from annotator.publishing.queries.git_passages import Passage

_NO_CONFLICT = {"conflict": "", "upstream": "", "choice": ""}


class Pull:
    def __init__(self, checkout: Checkout, commit: str, user: User, pace: Pace) -> None:
        self._checkout, self._commit, self._user, self._pace = checkout, commit, user, pace
        self._repository = checkout.repository
        self._corpora = {path: corpus for corpus, path in checkout.paths.items()}
        self._batch: Batch | None = None
        self._last: dict[int, int] = {}  # in each corpus, the sentence that the pull has come to
        self.changed: set[int] = set()  # sentences

    def run(self, *, is_rewritten: bool) -> None:
        passages = self._checkout.passages()
        if is_rewritten:
            self._doubt([each for each in passages if each.upstream != each.base])
        moved = self._out_of_place(passages)
        due = [index for index, each in enumerate(passages) if index in moved or _has_news(each)]
        left = deque(range(max(due, default=-1) + 1))
        while left:
            with self._pace.fenced():
                lock_corpora(self._repository.project)
                for index in for_a_moment(left):
                    self._pull(passages[index], is_moved=index in moved)
                if self._batch:
                    data_changed(self._repository.project)
            self._pace.progress(1 - len(left) / len(passages))
        if self._batch:
            with self._pace.fenced():
                plan_splits(self._repository.project)
                plan_doubles(self._repository.project)

    def _doubt(self, passages: Sequence[Passage]) -> None:
        links = [link for passage in passages for link in passage.links]
        for link in links:
            link.doubted = True
        with self._pace.fenced():
            SyncedSentence.objects.bulk_update(links, ["doubted"], 500)

    def _corpus_of(self, passage: Passage) -> int:
        return self._corpora[next(iter(passage.blocks)).path]

    def _out_of_place(self, passages: Sequence[Passage]) -> set[int]:
        """The fewest passages that have to move for each corpus to be in its file's order."""
        moved = set()
        positions: dict[int, dict[int, int]] = {corpus: {} for corpus in self._checkout.paths}
        for index, passage in enumerate(passages):
            if passage.sentences and passage.blocks:
                moved.add(index)
                if (sentence := passage.sentences[0]).corpus == self._corpus_of(passage):
                    positions[sentence.corpus][index] = sentence.position
        return moved.difference(*map(_longest_rising, positions.values()))

    def _pull(self, passage: Passage, *, is_moved: bool) -> None:
        for sentence in (_locked(passage) or ()) if is_moved else ():
            self._move(sentence, self._corpus_of(passage))
        added = self._merge(passage) if _has_news(passage) else []
        if passage.blocks:
            corpus = self._corpus_of(passage)
            here = [each.pk for each in passage.sentences if not is_moved]
            if last := added or here:
                self._last[corpus] = last[-1]

    def _move(self, sentence: Sentence, corpus: int) -> None:
        other_file = "" if corpus == sentence.corpus_id else f"From {sentence.corpus.name}."
        verdict = Verdict(Kind.MOVED, sentence.saved_tree, other_file)
        place = Place(corpus, self._last.get(corpus))
        self._apply([Finding(verdict, sentence.pk, sentence.version, place=place)], {})
        self._last[corpus] = sentence.pk

    def _merge(self, passage: Passage) -> list[int]:
        """If the passage is merged, returns the ids of its sentences in the file's order."""
        links = self._repository.sentences.filter(pk__in=[link.pk for link in passage.links])
        if passage.upstream == passage.base:
            links.update(doubted=False, **_NO_CONFLICT)
            return []
        if passage.sent and passage.upstream == passage.sent:  # our own push has arrived
            sent = [(link.sentence_id, link.sent) for link in passage.links if link.sent]
            relink(self._repository, passage, sent)
            return []
        rows = _locked(passage)
        if rows is None or self._has_to_wait(passage):
            return []
        sentences = [row for row in rows if row.pk in {each.pk for each in passage.included}]
        # A conflict is kept on the link of a sentence that people can open.
        leader = links.filter(sentence__in=sentences).first()
        upstream = "".join(passage.upstream)
        is_chosen = leader and (leader.upstream, leader.chosen_at) == (
            upstream,
            leader.sentence.version,
        )
        plan = plan_for(passage, sentences, leader.choice if leader and is_chosen else "")
        if plan.conflict:
            links.update(**_NO_CONFLICT)
            if leader:
                links.filter(pk=leader.pk).update(conflict=plan.conflict, upstream=upstream)
            return []
        return self._carry_out(passage, plan)

    def _has_to_wait(self, passage: Passage) -> bool:
        """Its base stays as it is, so a later sync finds the change again."""
        if any(each.annotators > 1 for each in passage.sentences):
            return True
        if passage.blocks:
            return bool(passage.sentences) and not passage.included
        return self._checkout.has_unreadable  # it may have moved into that file

    def _carry_out(self, passage: Passage, plan: Plan) -> list[int]:
        findings, new_spots = list(plan.findings), []
        previous = self._last.get(self._corpus_of(passage)) if passage.blocks else None
        for spot, block in passage.blocks.items():
            if spot in plan.owners:
                previous = plan.owners[spot]
            else:
                place = Place(self._corpora[spot.path], previous)
                findings.append(Finding(Verdict(Kind.ADDED, block.tree), place=place))
                new_spots.append(spot)
        changes = self._apply(findings, plan.amended)
        if any(change.state != ChangeState.APPLIED for change in changes):
            return []
        added = (change.sentence_id or 0 for change in changes if change.kind == Kind.ADDED)
        owners = plan.owners | dict(zip(new_spots, added, strict=True))
        bases = [(owners[spot], block.text) for spot, block in passage.blocks.items()]
        if plan.keeps_ours:
            bases += [(each.pk, "") for each in passage.included if each.pk not in owners.values()]
        relink(self._repository, passage, bases, as_one=plan.keeps_ours)
        return [pk for pk, _ in bases] if new_spots else []

    def _apply(
        self, findings: Sequence[Finding], amended: Mapping[int, Mapping[Approval, Tree]]
    ) -> list[BatchChange]:
        if not findings:
            return []
        if self._batch is None:
            self._batch = self._repository.project.batches.create(
                author=self._user,
                title=f"commit {self._commit[:7]}",
                origin=Origin.GIT,
                state=BatchState.APPLIED,
            )
        group = self._batch.changes.count() if len(findings) > 1 else None
        changes = [change_from(self._batch, replace(each, group=group)) for each in findings]
        BatchChange.objects.bulk_create(changes)
        apply_outside(changes, self._user, amended)
        for change in changes:
            change.save(update_fields=OUTCOME_FIELDS)
            if change.state == ChangeState.APPLIED:
                self.changed.add(change.sentence_id or 0)
        return changes


def _has_news(passage: Passage) -> bool:
    has_marks = any(link.conflict or link.doubted for link in passage.links)
    return has_marks or passage.upstream != passage.base


def _locked(passage: Passage) -> list[Sentence] | None:
    """None if someone has changed one of the sentences since the passage was read."""
    ids = [each.pk for each in passage.sentences]
    locking = Sentence.objects.select_for_update(of=["self"], no_key=True)
    rows = locking.select_related("corpus__project", "project", "revision").in_bulk(ids)
    if all(each.pk in rows and rows[each.pk].version == each.version for each in passage.sentences):
        return [rows[pk] for pk in ids]
    return None


def _longest_rising(values: Mapping[int, int]) -> list[int]:
    """The keys of a longest subsequence of rising values."""
    ends: list[int] = []  # for each length, the key that ends the best run of it
    previous: dict[int, int | None] = {}
    for key, value in values.items():
        length = bisect_left(ends, value, key=values.__getitem__)
        previous[key] = ends[length - 1] if length else None
        ends[length : length + 1] = [key]
    run = ends[-1:]
    while run and (before := previous[run[-1]]) is not None:
        run.append(before)
    return run
