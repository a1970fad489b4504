"""Makes an account for someone who signs in through OpenID Connect, or connects an existing one."""

import re
from itertools import count

from django.db import transaction

from annotator.accounts.models import Identity, User
from annotator.nlp.errors import InputError


@transaction.atomic
def create_account_for(issuer: str, subject: str, wanted_name: str) -> User:
    """A name that is taken gets a number. Names never prove that two people are the same."""
    stem = re.sub(r"[^\w.+-]", "", wanted_name.partition("@")[0])[:100] or "user"
    names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    free = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    user = User.objects.create_user(free)
    connect_identity(user, issuer, subject)
    return user


def connect_identity(user: User, issuer: str, subject: str) -> None:
    found, _ = Identity.objects.get_or_create(
        issuer=issuer, subject=subject, defaults={"user": user}
    )
    if found.user != user:
        raise InputError("That sign-in already belongs to another account here.")
