"""Splits and merges stored sentences. Their history stays, and held-out text stays held out."""

from django.db import transaction
from django.db.models import F
from django.utils.module_loading import import_string

from annotator.accounts.models import User
from annotator.capabilities import optional_capabilities
from annotator.corpora.actions.doubles import require_single
from annotator.corpora.actions.history import (
    StaleVersion,
    TreeRefused,
    claim_version,
    record,
)
from annotator.corpora.actions.saving import require_well_formed, with_extras
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.actions.word_notes import move_word_notes
from annotator.corpora.models import Corpus, RevisionKind, Sentence
from annotator.corpora.queries.boundaries import earlier_merges, require_same_boundaries
from annotator.corpora.queries.checking import structural_problems
from annotator.corpora.queries.sentences import following_sentence
from annotator.db.locking import locked
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.boundaries import merge_sentences, split_sentence
from annotator.nlp.treebank.reading import read_edited
from annotator.nlp.treebank.structure import blocking
from annotator.nlp.treebank.tree import Tree


@transaction.atomic
def split_at(sentence: Sentence, author: User, version: int, conllu: str, before: int) -> Sentence:
    """The sentence keeps the first half, and the second is returned. Both are drafts."""
    tree = _claim_with_edits(sentence, version, conllu)
    columns, merges = sentence.corpus.layout.extra_columns, earlier_merges(sentence)
    first, second = split_sentence(tree, before, columns=columns, merges=merges)
    later = Sentence.objects.filter(corpus=sentence.corpus_id, position__gt=sentence.position)
    later.update(position=F("position") + 1)
    added = Sentence(
        project=sentence.project,
        corpus=sentence.corpus,
        document_id=sentence.document_id,
        position=sentence.position + 1,
        split_from=sentence,
        word_count=0,
    )
    added.save()

    def place(word: int) -> tuple[Sentence, int]:
        return (sentence, word) if word < before else (added, word - before + 1)

    move_word_notes(sentence, sentence.saved_tree, tree, place)
    record(added, author, RevisionKind.SPLIT, second, made_from=[sentence], in_bulk=True)
    record(sentence, author, RevisionKind.SPLIT, first, in_bulk=True)
    _announce({sentence: tree}, {sentence: first, added: second})
    return added


@transaction.atomic
def merge_with_following(
    sentence: Sentence, author: User, version: int, conllu: str, following_version: int
) -> None:
    tree = _claim_with_edits(sentence, version, conllu)
    following = following_sentence(sentence)
    if following is None or following.document_id != sentence.document_id:
        raise InputError("This is the last sentence of its document, so none follows to merge.")
    if following.is_double:
        raise InputError(
            "Several people annotate the following sentence apart; merge it after that."
        )
    try:
        claim_version(following, following_version)
    except StaleVersion:
        raise InputError(
            "Someone has just changed the following sentence. Reload, and look at it first."
        ) from None
    corpus, second = sentence.corpus, following.shown_tree
    merged = merge_sentences(
        tree, second, several_roots=corpus.has_own_labels, columns=corpus.layout.extra_columns
    )
    move_word_notes(sentence, sentence.saved_tree, tree)
    move_word_notes(following, second, second, lambda word: (sentence, word + len(tree.words)))
    following.merged_into = sentence
    record(following, author, RevisionKind.MERGE, second, in_bulk=True)
    later = Sentence.objects.filter(corpus=sentence.corpus_id, position__gt=following.position)
    later.update(position=F("position") - 1)
    record(
        sentence, author, RevisionKind.MERGE, merged, made_from=[sentence, following], in_bulk=True
    )
    _announce({sentence: tree, following: second}, {sentence: merged})


def _announce(before: dict[Sentence, Tree], after: dict[Sentence, Tree]) -> None:
    for capability in optional_capabilities():
        if capability.on_boundary_change:
            import_string(capability.on_boundary_change)(before, after)
    data_changed(next(iter(after)).project)


def _claim_with_edits(sentence: Sentence, version: int, conllu: str) -> Tree:
    # Positions shift, so boundary changes within one corpus take turns.
    locked(Corpus, sentence.corpus_id)
    require_single(sentence, "it cannot be split or merged until it is adjudicated")
    claim_version(sentence, version)
    tree = with_extras(sentence, read_edited(conllu, sentence.corpus.layout))
    require_well_formed(sentence, tree)
    require_same_boundaries(sentence, tree)
    if refusals := blocking(structural_problems(sentence, tree), approving=False):
        raise TreeRefused(refusals)
    return tree
