"""A reviewer accepts an approved tree, or sends it back."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery

from annotator.actions.loop import data_changed, gold_changed
from annotator.actions.revisions import add_revision, claim_version
from annotator.models import Project, Revision, RevisionKind, Sentence, Status, User
from annotator.nlp.errors import InputError


@transaction.atomic
def review(sentence: Sentence, reviewer: User, version: int, accept: bool) -> None:
    """A tree that is sent back stops training, and returns as a draft to whoever approved it."""
    claim_version(sentence, version)
    if sentence.status != Status.APPROVED:
        raise InputError(
            f"Only an approved sentence is reviewed, and this one is {sentence.status}."
        )
    if accept:
        sentence.status = Status.REVIEWED
        add_revision(sentence, sentence.saved_tree, RevisionKind.REVIEW, reviewer)
    else:
        approval = sentence.revisions.filter(kind=RevisionKind.APPROVAL).order_by("version").last()
        if approval and approval.author:
            sentence.assignments.update_or_create(user=approval.author, defaults={"until": None})
        if sentence.approved and sentence.approved.tree == sentence.saved_tree:
            sentence.approved = None
        sentence.status, sentence.edited = Status.DRAFT, True
        add_revision(sentence, sentence.saved_tree, RevisionKind.STATUS, reviewer, note="Sent back")
    gold_changed(sentence)


def stop_requiring_review(project: Project) -> None:
    """The approvals that waited for a reviewer begin to train."""
    approvals = Revision.objects.filter(sentence=OuterRef("pk"), kind=RevisionKind.APPROVAL)
    waiting = project.sentences.filter(status=Status.APPROVED).filter(Exists(approvals))
    waiting.update(approved=Subquery(approvals.order_by("-version").values("pk")[:1]))
    data_changed(project)
