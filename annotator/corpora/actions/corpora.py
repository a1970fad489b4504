"""Changes to a whole corpus. None of them touches a tree that a person saved."""

from django.db import transaction

from annotator.accounts.models import User
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.history import replace_tokens
from annotator.corpora.actions.importing import arrival_status
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.actions.uploads import domain_named
from annotator.corpora.models import (
    Corpus,
    CorpusRole,
    CorpusState,
    Revision,
    RevisionKind,
    Sentence,
    SentenceQuerySet,
    Status,
)
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.structure import find_problems

_BATCH = 500


@transaction.atomic
def change_corpus(
    corpus: Corpus, author: User, *, name: str, domain: str, role: str
) -> SentenceQuerySet:
    """Returns the sentences that a new role has moved between splits."""
    require_imported(corpus)
    role_changed = role != corpus.role
    corpus.name, corpus.domain, corpus.role = name, domain_named(corpus.project, domain), role
    corpus.save(update_fields=["name", "domain", "role"])
    sentences = Sentence.objects.filter(corpus=corpus, merged_into=None)
    if role_changed:
        untouched = sentences.filter(edited=False, annotations=None).exclude(status=Status.EXCLUDED)
        ids = list(untouched.values_list("pk", flat=True))
        for start in range(0, len(ids), _BATCH):
            _arrive_again(corpus, author, ids[start : start + _BATCH])
        if role == CorpusRole.CORRECT:
            sentences.filter(approved=None).update(split_settled=False)
        else:
            sentences.update(split=role, split_settled=True)
    plan_splits(corpus.project)
    plan_doubles(corpus.project)
    data_changed(corpus.project)
    return sentences if role_changed else sentences.none()


def _arrive_again(corpus: Corpus, author: User, ids: list[int]) -> None:
    """Give uploaded trees the status that they would have had under the new role."""
    rows = Sentence.objects.select_for_update(of=["self"]).filter(pk__in=ids, edited=False)
    changed = []
    for row in rows.select_related("revision"):
        tree = row.saved_tree
        problems = find_problems(tree, several_roots=corpus.has_own_labels)
        if (status := arrival_status(corpus.role, tree, problems)) != row.status:
            row.status, row.version = status, row.version + 1
            row.revision = Revision.objects.create(
                sentence=row,
                version=row.version,
                kind=RevisionKind.STATUS,
                status=status,
                author=author,
                **Revision.fields_for(tree),
            )
            row.approved = row.revision if status == Status.APPROVED else None
            row.prediction = row.doubt = None
            row.annotators = 1
            row.save()
            changed.append((row.pk, tree))
    replace_tokens(changed)


def require_imported(corpus: Corpus) -> None:
    if corpus.state == CorpusState.IMPORTING:
        raise InputError("This corpus is still being imported. Try again when that has finished.")
