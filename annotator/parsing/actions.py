"""Makes and revokes parse keys."""

import secrets

from annotator.accounts.models import ApiToken, Project, User
from annotator.parsing.models import ParseKey


def issue_parse_key(project: Project, author: User, name: str) -> tuple[ParseKey, str]:
    """Also returns the key's secret, which is not stored."""
    secret = secrets.token_urlsafe(24)
    digest = ApiToken.digest_of(secret)
    return project.parse_keys.create(name=name, digest=digest, author=author), secret


def revoke_parse_key(key: ParseKey) -> None:
    key.delete()
