"""Puts corrected sentences in train, dev or test, and keeps the three apart."""

from collections import defaultdict

from annotator.accounts.models import Project
from annotator.corpora.models import CorpusRole, Sentence, Split
from annotator.nlp.treebank.splits import split_for
from annotator.nlp.treebank.tree import Tree

FIRST_APPROVALS = 50  # these all train, so that a new project gets going
MANY_DOCUMENTS = 30  # with fewer, splitting by document would be too coarse
_BATCH = 500


def plan_splits(project: Project) -> None:
    """Work out again where each sentence will go once it is approved."""
    corpora = project.corpora.ready()
    uploads = set(corpora.values_list("domain", "role"))
    moves = defaultdict(list)
    for corpus in corpora:
        has_test = (corpus.domain, CorpusRole.TEST) in uploads
        has_dev = (corpus.domain, CorpusRole.DEV) in uploads
        by_document = corpus.documents.count() >= MANY_DOCUMENTS
        key = "document__text_hash" if by_document else "text_hash"
        unsettled = corpus.sentences.filter(split_settled=False)
        for pk, split, text_hash in unsettled.values_list("pk", "split", key):
            if (planned := split_for(text_hash, has_test=has_test, has_dev=has_dev)) != split:
                moves[planned].append(pk)
    for planned, ids in moves.items():
        for start in range(0, len(ids), _BATCH):
            batch = Sentence.objects.filter(pk__in=ids[start : start + _BATCH], split_settled=False)
            batch.update(split=planned)


def settle_split(sentence: Sentence, tree: Tree) -> None:
    """Fix a sentence's split at its first approval. The caller saves it."""
    if sentence.split_settled:
        return
    sentence.split_settled = True
    if sentence.split == Split.TRAIN:
        return
    gold = Sentence.objects.gold().filter(project=sentence.project_id)
    texts = {tree.text_hash, *sentence.all_hashes}
    already_trains = gold.filter(split=Split.TRAIN, text_hash__in=texts).exists()
    corrected = Sentence.objects.visible().filter(
        project=sentence.project_id, edited=True, split_settled=True
    )
    if already_trains or corrected[:FIRST_APPROVALS].count() < FIRST_APPROVALS:
        sentence.split = Split.TRAIN
