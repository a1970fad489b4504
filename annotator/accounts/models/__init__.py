"""Database tables for people, projects and roles."""

from annotator.accounts.models.host import AllowedHost
from annotator.accounts.models.identity import Identity
from annotator.accounts.models.invitation import Invitation
from annotator.accounts.models.project import (
    TAG_COLUMNS,
    Membership,
    Project,
    ProposalUse,
    QueueOrder,
    Role,
    Scheme,
)
from annotator.accounts.models.submission import Submission
from annotator.accounts.models.user import ApiToken, User

__all__ = [
    "TAG_COLUMNS",
    "AllowedHost",
    "ApiToken",
    "Identity",
    "Invitation",
    "Membership",
    "Project",
    "ProposalUse",
    "QueueOrder",
    "Role",
    "Scheme",
    "Submission",
    "User",
]
