"""Compares an edited copy of a corpus's file with the corpus, sentence by sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from annotator.batches.models import ChangeState
from annotator.batches.queries.batches import Finding, Place
from annotator.batches.queries.histories import Histories
from annotator.corpora.models import Corpus, Sentence, Status
from annotator.nlp.batches.matching import Identity, match_sentences
from annotator.nlp.batches.newer_copy import History, is_from_before_reshaping, judge_copy
from annotator.nlp.batches.origins import annotation_digest
from annotator.nlp.batches.regrouping import Group, find_groups
from annotator.nlp.batches.verdict import Kind, Verdict, if_sound
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

_COMPARED_AT_ONCE = 200
_DOUBLED = "Several people are annotating it apart, so it takes no edits until it is adjudicated."
_EXCLUDED = "It is excluded here. Restore it in the editor first."
_JOINED = "The file has joined it to its neighbour."


class CopyComparison:
    """It keeps only the sentences' identities, so the file is read again for its trees."""

    def __init__(self, corpus: Corpus, trees: Iterable[Tree], name: str) -> None:
        self._corpus = corpus
        self._stored = _stored_sentences(corpus)
        incoming, digests = [], []
        for tree in trees:
            incoming.append(Identity.of(tree))
            digests.append(annotation_digest(write_sentence(tree)))
        known = [Identity(s.sent_id, s.text, frozenset(s.all_hashes)) for s in self._stored]
        self._matches = match_sentences(incoming, known)
        if not self._matches:
            raise InputError(
                f"{name}: none of its sentences is in {corpus.name}, so it is not a copy of this "
                "corpus. Upload it as a new one."
            )
        self.size = len(incoming)
        self._ids = {index: self._stored[place].pk for index, place in self._matches.items()}
        self._histories = Histories(corpus, {pk: digests[i] for i, pk in self._ids.items()})
        self._seen = set(self._matches.values())
        groups = find_groups(incoming, known, self._matches)
        self._groups = {index: group for group in groups for index in group.incoming}
        self._last: int | None = None  # the stored sentence that a new one would follow

    def findings(self, trees: Iterable[Tree], progress: Progress) -> Iterator[Finding]:
        """In the order of the file. An unchanged sentence gives nothing."""
        numbered = enumerate(trees)
        while some := list(islice(numbered, _COMPARED_AT_ONCE)):
            ids = [self._ids[index] for index, _ in some if index in self._ids]
            sentences = Sentence.objects.in_bulk(ids)  # before their histories
            histories = self._histories.of(sentences)
            for index, tree in some:
                if pk := self._ids.get(index):
                    yield from self._compared(index, tree, sentences[pk], histories[pk])
                else:
                    place = Place(self._corpus.pk, self._last)
                    yield Finding(Verdict(Kind.ADDED, tree), place=place, group=self._group(index))
            progress(some[-1][0] / self.size)
        for index, sentence in enumerate(self._stored):
            if _is_exported(sentence) and index not in self._seen:
                yield Finding(Verdict(Kind.MISSING), sentence.pk)

    def _group(self, index: int) -> int | None:
        return self._groups[index].incoming[0] if index in self._groups else None

    def _compared(
        self, index: int, tree: Tree, sentence: Sentence, history: History
    ) -> Iterator[Finding]:
        self._last = sentence.merged_into_id or sentence.pk
        finding = self._finding(sentence, tree, history)
        group = self._groups.get(index)
        parts = self._unmatched_parts(group) if group else {}
        if group and parts:
            self._last = self._stored[group.stored[-1]].pk
        if finding and is_from_before_reshaping(tree, history):
            yield finding
            for place, part in parts.items():  # the other halves take their share of the edits
                half = self._finding(part, tree, self._histories.of_half(part, history))
                if half and half.verdict.tree:
                    self._seen.add(place)
                    yield half
        elif finding:
            yield replace(finding, group=self._group(index))
            for place, part in parts.items():
                self._seen.add(place)
                yield self._joined(part, index)

    def _unmatched_parts(self, group: Group) -> dict[int, Sentence]:
        places = (place for place in group.stored if place not in self._seen)
        found = {place: self._stored[place] for place in places}
        return {
            place: Sentence.objects.get(pk=sentence.pk)
            for place, sentence in found.items()
            if _is_exported(sentence)
        }

    def _joined(self, sentence: Sentence, index: int) -> Finding:
        group = self._group(index)
        if sentence.is_double:
            return Finding(Verdict(Kind.REFUSED, None, _DOUBLED), sentence.pk, group=group)
        tree = sentence.saved_tree
        caution = " Check that its edits here are in the joined sentence." * sentence.edited
        verdict = Verdict(Kind.REMOVED, tree, _JOINED + caution)
        return Finding(verdict, sentence.pk, sentence.version, tree, None, group, sentence.edited)

    def _finding(self, sentence: Sentence, tree: Tree, history: History) -> Finding | None:
        verdict, current = judge_copy(tree, history), history.trees[-1]
        if sentence.merged_into_id:
            kind = Kind.STALE if verdict is None or verdict.kind == Kind.STALE else Kind.REFUSED
            verdict = Verdict(kind, reason="It was merged here into the sentence before it.")
        elif verdict is None:
            return None
        elif sentence.is_double:
            verdict = Verdict(Kind.REFUSED, reason=_DOUBLED)
        elif sentence.status == Status.EXCLUDED:
            verdict = Verdict(Kind.REFUSED, tree, _EXCLUDED)
        else:
            verdict = if_sound(verdict, current, several_roots=self._corpus.has_own_labels)
        return Finding(verdict, sentence.pk, sentence.version, current)


def _stored_sentences(corpus: Corpus) -> list[Sentence]:
    """Those that a batch has taken out do not count, so that a file can bring them again."""
    excluded = corpus.sentences.filter(status=Status.EXCLUDED)
    taken_out = excluded.filter(
        batch_changes__kind=Kind.ADDED, batch_changes__state=ChangeState.REVERTED
    ) | excluded.filter(batch_changes__kind=Kind.REMOVED, batch_changes__state=ChangeState.APPLIED)
    fields = ("corpus", "sent_id", "text", "text_hash", "former_hashes", "status", "merged_into")
    sentences = corpus.sentences.exclude(pk__in=taken_out.values("pk"))
    return list(sentences.order_by("position", "pk").only(*fields))


def _is_exported(sentence: Sentence) -> bool:
    return sentence.merged_into_id is None and sentence.status != Status.EXCLUDED
