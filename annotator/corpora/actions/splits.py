"""Puts sentences in train, dev or test.

A sentence to correct has a planned split, which follows from its text, until its first approval
settles it. `Sentence.fixed_splits` keeps the settled split for each role of the corpus, so that a
change of role can be undone.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, CorpusRole, Sentence, Split
from annotator.corpora.state import inherited_splits, settled_split
from annotator.nlp.treebank.splits import split_for

FIRST_APPROVALS = 50  # these all train, so that a new project gets going
MANY_DOCUMENTS = 30  # with fewer, splitting by document would be too coarse
_ROWS_A_WRITE = 500


@dataclass(frozen=True)
class SplitPlan:
    """How one corpus's unsettled sentences are shared among the splits."""

    has_test: bool
    has_dev: bool
    by_document: bool

    @classmethod
    def of(cls, corpus: Corpus) -> "SplitPlan":
        in_domain = Corpus.objects.ready().filter(domain=corpus.domain_id)
        roles = set(in_domain.values_list("role", flat=True))
        by_document = corpus.documents.count() >= MANY_DOCUMENTS
        return cls(CorpusRole.TEST in roles, CorpusRole.DEV in roles, by_document)

    def split_for(self, sentence_hash: str, document_hash: str) -> str:
        text_hash = document_hash if self.by_document else sentence_hash
        return split_for(text_hash, has_test=self.has_test, has_dev=self.has_dev)


def plan_splits(project: Project) -> None:
    """Work out again where each unsettled sentence will go once it is approved."""
    moves = defaultdict(list)
    for corpus in project.corpora.ready().filter(role=CorpusRole.CORRECT):
        plan = SplitPlan.of(corpus)
        unsettled = corpus.sentences.filter(split_settled=False)
        for pk, split, *hashes in unsettled.values_list(
            "pk", "split", "text_hash", "document__text_hash"
        ):
            if (planned := plan.split_for(*hashes)) != split:
                moves[planned].append(pk)
    for planned, ids in moves.items():
        for start in range(0, len(ids), _ROWS_A_WRITE):
            some = Sentence.objects.filter(pk__in=ids[start : start + _ROWS_A_WRITE])
            some.filter(split_settled=False).update(split=planned)


def place_in_split(
    sentence: Sentence, *, is_approval: bool = False, plan: SplitPlan | None = None
) -> None:
    """Set the sentence's split for its corpus's present role. The caller saves the row."""
    settled = settled_split(sentence.fixed_splits, sentence.corpus.role)
    if is_approval and CorpusRole.CORRECT not in sentence.fixed_splits:
        settled = settled or _split_at_first_approval(sentence)
        sentence.fixed_splits = {**sentence.fixed_splits, CorpusRole.CORRECT.value: settled}
    sentence.split_settled = settled is not None
    if settled:
        sentence.split = settled
    else:
        plan = plan or SplitPlan.of(sentence.corpus)
        sentence.split = plan.split_for(sentence.text_hash, sentence.document.text_hash)


def fix_split(sentence: Sentence, split: str) -> None:
    """A manager's choice, which also holds if the corpus later becomes one to correct."""
    roles = (sentence.corpus.role, CorpusRole.CORRECT.value)
    sentence.fixed_splits = sentence.fixed_splits | dict.fromkeys(roles, split)
    place_in_split(sentence)


def inherit_splits(sentence: Sentence, sources: Sequence[Sentence]) -> None:
    """Held-out text stays held out when sentences are split or merged."""
    sentence.fixed_splits = inherited_splits([source.fixed_splits for source in sources])
    sentence.former_hashes = sorted({each for source in sources for each in source.all_hashes})


def _split_at_first_approval(sentence: Sentence) -> str:
    if sentence.split == Split.TRAIN or sentence.partial_tree_id:  # answers have trained already
        return Split.TRAIN.value
    in_project = Sentence.objects.filter(project=sentence.project_id)
    copies = in_project.gold().filter(split=Split.TRAIN, text_hash__in=sentence.all_hashes)
    corrected = in_project.visible().filter(edited=True, split_settled=True)
    if copies.exists() or corrected[:FIRST_APPROVALS].count() < FIRST_APPROVALS:
        return Split.TRAIN.value
    return sentence.split
