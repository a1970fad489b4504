"""Sets a newer copy of a corpus's file against the corpus, sentence by sentence."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotator.corpora.models import Corpus, Prediction, Revision, Sentence, Status, restore_tree
from annotator.nlp.batches.matching import Identity, match_sentences
from annotator.nlp.batches.newer_copy import judge_copy
from annotator.nlp.batches.soundness import if_sound
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import Tree

_DOUBLED = "Several people are annotating it apart, so it takes no edits until it is adjudicated."


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    sentence: int | None = None
    version: int = 0
    before: Tree | None = None
    after: int | None = None  # the sentence that an added one follows


class CopyComparison:
    """It holds only the sentences' identities, so the file is read a second time for its trees."""

    def __init__(self, corpus: Corpus, trees: Iterable[Tree], name: str) -> None:
        self._several_roots = corpus.has_own_labels
        fields = ("sent_id", "text", "text_hash", "former_hashes", "status", "merged_into")
        self._stored = list(corpus.sentences.order_by("position", "pk").only("corpus", *fields))
        incoming = [
            Identity((tree.comment("sent_id") or "")[:200], tree.text, frozenset([tree.text_hash]))
            for tree in trees
        ]
        known = [Identity(s.sent_id, s.text, frozenset(s.all_hashes)) for s in self._stored]
        self._matches = match_sentences(incoming, known)
        self.size = len(incoming)
        self._last: int | None = None
        if not self._matches:
            raise InputError(
                f"{name}: none of its sentences is in {corpus.name}, so it is not a copy of this "
                "corpus. Upload it as a new one."
            )

    def findings(self, batch: Sequence[tuple[int, Tree]]) -> Iterator[Finding]:
        """Call it on the file's numbered trees in order. An unchanged sentence gives nothing."""
        ids = {i: self._stored[self._matches[i]].pk for i, _ in batch if i in self._matches}
        sentences = Sentence.objects.in_bulk(ids.values())  # before their histories
        histories, proposals = _histories(sentences), _proposals(sentences)
        for index, tree in batch:
            if index not in ids:
                yield Finding(Verdict(Kind.ADDED, tree), after=self._last)
                continue
            sentence = sentences[ids[index]]
            self._last = sentence.merged_into_id or sentence.pk
            history = histories[sentence.pk]
            if verdict := self._judge(sentence, tree, history, proposals[sentence.pk]):
                yield Finding(verdict, sentence.pk, sentence.version, history[-1])

    def missing(self) -> Iterator[Finding]:
        """An export leaves excluded sentences out, so nobody misses those."""
        found = set(self._matches.values())
        for place, sentence in enumerate(self._stored):
            is_shown = sentence.merged_into_id is None and sentence.status != Status.EXCLUDED
            if is_shown and place not in found:
                yield Finding(Verdict(Kind.MISSING), sentence.pk)

    def _judge(
        self, sentence: Sentence, tree: Tree, history: list[Tree], proposals: dict[int, Tree]
    ) -> Verdict | None:
        verdict = judge_copy(tree, history, proposals)
        if sentence.merged_into_id:
            kind = Kind.STALE if verdict is None or verdict.kind == Kind.STALE else Kind.REFUSED
            return Verdict(kind, reason="It was merged here into the sentence before it.")
        if verdict is None:
            return None
        if sentence.annotators > 1:
            return Verdict(Kind.REFUSED, tree, _DOUBLED)
        if sentence.status == Status.EXCLUDED:
            return Verdict(
                Kind.REFUSED, tree, "It is excluded here. Restore it in the editor first."
            )
        return if_sound(verdict, history[-1], several_roots=self._several_roots)


def _histories(ids: Collection[int]) -> dict[int, list[Tree]]:
    histories = defaultdict(list)
    rows = Revision.objects.filter(sentence__in=ids).order_by("version")
    for sentence, conllu, extras in rows.values_list("sentence", "conllu", "extras"):
        histories[sentence].append(restore_tree(conllu, extras))
    return histories


def _proposals(ids: Collection[int]) -> dict[int, dict[int, Tree]]:
    """By sentence, and by the number of the model."""
    proposals: dict[int, dict[int, Tree]] = defaultdict(dict)
    rows = Prediction.objects.filter(sentence__in=ids)
    for sentence, model, conllu, extras in rows.values_list(
        "sentence", "model__number", "conllu", "extras"
    ):
        proposals[sentence][model] = restore_tree(conllu, extras)
    return proposals
