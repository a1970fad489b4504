"""Remembers the answers to requests for a day, so that a repeated request gets the same answer.

An answer can hold a secret, such as a new API token. So it is stored encrypted with the request's
key, and the database holds only a hash of that key.
"""

import base64
import hashlib
import time
from datetime import timedelta

from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotator.accounts.models import Submission

KEPT = timedelta(days=1)
_WAIT = timedelta(seconds=60)  # for the first of two copies to finish


class StillRunning(Exception):
    """The first copy of the request has not finished, or the server stopped while it ran."""


def begin_submission(key: bytes, browser: bytes = b"") -> bytes | None:
    """Returns the earlier answer, or None if the caller is to do the work.

    A browser's form is remembered only until it sends another. So going back and pressing the
    same button again, after doing something else, counts as a new request.
    """
    digest, sender = _digest(key), _digest(browser) if browser else ""
    while True:
        earlier = Submission.objects.filter(digest=digest).first()
        if earlier is None:
            try:
                with transaction.atomic():
                    if sender:
                        Submission.objects.filter(browser=sender, answer__isnull=False).delete()
                    Submission.objects.create(digest=digest, browser=sender)
                return None
            except IntegrityError:
                continue
        if earlier.answer is not None:
            return _cipher(key).decrypt(bytes(earlier.answer))
        if earlier.created < timezone.now() - _WAIT:
            raise StillRunning
        time.sleep(0.1)


def finish_submission(key: bytes, answer: bytes | None) -> None:
    """With no answer the request is forgotten, and can be tried again."""
    row = Submission.objects.filter(digest=_digest(key))
    if answer is None:
        row.delete()
    else:
        row.update(answer=_cipher(key).encrypt(answer))


def prune_submissions() -> None:
    Submission.objects.filter(created__lt=timezone.now() - KEPT).delete()


def _digest(key: bytes) -> str:
    return hashlib.sha256(b"row" + key).hexdigest()


def _cipher(key: bytes) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(b"answer" + key).digest()))
