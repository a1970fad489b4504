"""A reviewer accepts an approved tree, or sends it back."""

from django.db import transaction

from annotator.accounts.models import User
from annotator.corpora.actions.history import TreeRefused, add_revision, claim_version
from annotator.corpora.actions.splits import settle_split
from annotator.corpora.actions.triggers import gold_changed
from annotator.corpora.models import RevisionKind, Sentence, Status
from annotator.corpora.queries.checking import structural_problems
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.structure import blocking


@transaction.atomic
def review(sentence: Sentence, reviewer: User, version: int, accept: bool) -> None:
    """A tree that is sent back stops training, and returns as a draft to whoever approved it.

    The reviewer's own draft on top of an approval is reviewed with it.
    """
    claim_version(sentence, version)
    is_own_draft = (
        sentence.status == Status.DRAFT and sentence.revisions.latest("version").author == reviewer
    )
    if sentence.status != Status.APPROVED and not is_own_draft:
        raise InputError(
            f"Only an approved sentence is reviewed, and this one is {sentence.status}."
        )
    if accept:
        tree = sentence.saved_tree
        if refusals := blocking(structural_problems(sentence, tree), approving=True):
            raise TreeRefused(refusals)
        settle_split(sentence, tree)
        sentence.status = Status.REVIEWED
        sentence.assignments.all().delete()
        add_revision(sentence, tree, RevisionKind.REVIEW, reviewer)
    else:
        approval = sentence.revisions.filter(kind=RevisionKind.APPROVAL).order_by("version").last()
        if approval and approval.author:
            sentence.assignments.update_or_create(user=approval.author, defaults={"until": None})
        if approval is None or sentence.approved == approval:
            sentence.approved = (
                sentence.revisions.filter(kind=RevisionKind.REVIEW).order_by("version").last()
            )
        sentence.status, sentence.edited = Status.DRAFT, True
        add_revision(sentence, sentence.saved_tree, RevisionKind.STATUS, reviewer, note="Sent back")
    gold_changed(sentence)
