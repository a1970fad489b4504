"""Keys that let other tools parse with a project's serving model."""

from django.db import models

from annotator.accounts.models import Project, User


class ParseKey(models.Model):
    """It can only parse. As with an API token, only its hash is kept."""

    project = models.ForeignKey(Project, models.CASCADE, "parse_keys")
    name = models.CharField(max_length=100, blank=True, help_text="What it is for.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    author = models.ForeignKey(User, models.CASCADE, "+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name or f"Key {self.pk}"
