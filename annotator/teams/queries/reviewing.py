"""Whose work a reviewer is looking at."""

from django.db.models import Max, Q

from annotator.accounts.models import Role, User
from annotator.accounts.queries import has_role
from annotator.corpora.models import RevisionKind, Sentence


def annotator_of(sentence: Sentence) -> User | None:
    """The person who approved the sentence since it was last reviewed.

    Reviewers often press Approve on their way through. So the last annotator who approved it
    counts, and if only reviewers did, the first of them.
    """
    is_review = Q(kind=RevisionKind.REVIEW)
    reviewed = sentence.revisions.aggregate(last=Max("version", filter=is_review, default=0))
    approvals = sentence.revisions.filter(kind=RevisionKind.APPROVAL, version__gt=reviewed["last"])
    people = [r.author for r in approvals.select_related("author").order_by("version") if r.author]
    annotators = [each for each in people if not has_role(sentence.project, each, Role.REVIEWER)]
    return annotators[-1] if annotators else next(iter(people), None)
