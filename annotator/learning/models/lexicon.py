"""A list of word forms with their lemmas and tags, which a manager has imported."""

from django.db import models

from annotator.accounts.models import Project


class ImportedLexicon(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="lexicon")
    name = models.CharField(max_length=200, blank=True)
    file = models.FileField(blank=True, help_text="Empty once it is removed: models then drop it.")
    entries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name
