"""A form or request that has been sent, so that sending it again does not repeat its work."""

from django.db import models


class Submission(models.Model):
    digest = models.CharField(max_length=64, unique=True, help_text="Of the sender and the key.")
    browser = models.CharField(
        max_length=64, db_index=True, blank=True, help_text="For a page's form: who sent it."
    )
    answer = models.BinaryField(
        null=True, help_text="Encrypted with a key that only the sender has. Null while it runs."
    )
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Submission {self.pk}"
