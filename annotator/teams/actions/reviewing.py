"""A reviewer accepts an approved tree, or sends it back."""

from django.db import transaction

from annotator.accounts.models import Role, User
from annotator.accounts.queries import has_role
from annotator.corpora.actions.history import claim_version, record
from annotator.corpora.models import RevisionKind, Sentence, Status
from annotator.nlp.errors import InputError
from annotator.teams.actions.threads import start_thread
from annotator.teams.queries.reviewing import annotator_of


@transaction.atomic
def review(
    sentence: Sentence, reviewer: User, version: int, accept: bool, reason: str = ""
) -> None:
    """A tree that is sent back stops being gold, and returns to its annotator as a draft.

    The reviewer's own draft on top of an approval is reviewed with it. `reason` starts a thread.
    """
    claim_version(sentence, version)
    is_own_draft = sentence.status == Status.DRAFT and sentence.edited_by_id == reviewer.pk
    if sentence.status != Status.APPROVED and not is_own_draft:
        raise InputError(
            f"Only an approved sentence is reviewed, and this one is {sentence.status}."
        )
    if accept:
        record(sentence, reviewer, RevisionKind.REVIEW)
    else:
        record(sentence, reviewer, RevisionKind.RETURNED)
        annotator = annotator_of(sentence)
        if annotator and has_role(sentence.project, annotator, Role.ANNOTATOR):
            sentence.assignments.update_or_create(user=annotator, defaults={"until": None})
    if reason:
        start_thread(sentence, reviewer, reason)
