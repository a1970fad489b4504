"""Changes a corpus's name, domain or role. No tree and no history changes with them."""

from django.db import transaction

from annotator.corpora.actions.domains import change_domain
from annotator.corpora.actions.restating import request_restating, restate_if_few
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus, CorpusState, Sentence, SentenceQuerySet
from annotator.nlp.errors import InputError


def change_corpus(corpus: Corpus, *, name: str, domain: str, role: str) -> SentenceQuerySet:
    """Returns the sentences that a new role has moved between splits."""
    require_imported(corpus)
    role_changed = role != corpus.role
    with transaction.atomic():
        change_domain(corpus, domain)
        corpus.name, corpus.role = name, role
        corpus.save(update_fields=["name", "role"])
        if role_changed:
            request_restating(corpus.project, corpus)
    if role_changed:
        restate_if_few(corpus.project, corpus)
    else:
        plan_splits(corpus.project)
    data_changed(corpus.project)
    sentences = Sentence.objects.filter(corpus=corpus, merged_into=None)
    return sentences if role_changed else sentences.none()


def require_imported(corpus: Corpus) -> None:
    if corpus.state == CorpusState.IMPORTING:
        raise InputError("This corpus is still being imported. Try again when that has finished.")
