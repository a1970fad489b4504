"""Accounts and API tokens."""

import secrets

from axes.utils import reset as lift_lockout
from django.core.exceptions import ValidationError

from annotator.accounts.models import ApiToken, User
from annotator.nlp.errors import InputError


def issue_token(user: User, name: str) -> str:
    """The key is returned once, and only its hash is stored."""
    key = secrets.token_hex(20)
    user.api_tokens.create(name=name, digest=ApiToken.digest_of(key))
    return key


def revoke_token(token: ApiToken) -> None:
    token.delete()


def secure_after_reset(user: User) -> bool:
    """Lift any lock-out, and revoke the tokens that someone with the old password could have made.

    Returns whether there were tokens.
    """
    lift_lockout(username=user.username)
    return user.api_tokens.all().delete()[0] > 0


def create_first_administrator() -> tuple[User, str] | None:
    """With a generated password, unless an administrator can already sign in with one."""
    administrators = User.objects.filter(is_superuser=True)
    if any(user.has_usable_password() for user in administrators):
        return None
    taken = set(User.objects.values_list("username", flat=True))
    names = ("admin", *(f"admin{number}" for number in range(2, len(taken) + 3)))
    password = secrets.token_urlsafe(12)
    name = next(name for name in names if name not in taken)
    return User.objects.create_superuser(name, password=password), password


def create_account(username: str) -> User:
    """Without a password: it signs in by token until an administrator sets one."""
    try:
        User._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise InputError(f"{username!r}: {error.messages[0]}") from None
    return User.objects.create_user(username)


def make_administrator(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
