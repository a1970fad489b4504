"""People, and the tokens with which their scripts sign in."""

import hashlib
from functools import cached_property

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A model of our own, so that fields can be added later."""

    @cached_property
    def roles_seen(self) -> dict[int, int]:
        """By project, for `role_in`. A user is read afresh for each request and each job."""
        return {}


class ApiToken(models.Model):
    """Only a hash is kept, so a copy of the database lets nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(key: str) -> str:
        return hashlib.sha256(key.encode()).hexdigest()
